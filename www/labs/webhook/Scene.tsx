import { text } from "#messages/webhook";
import type { WebhookLab } from "./types";
import "./webhook.css";
import { type ReadonlySignal, useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { DeliveryEnding, Fate } from "#core";
import { number } from "../../i18n/format";
import { figureAt } from "../../lab-kit/runs";
import type { SceneProps } from "../../lab-kit/SideBySide";
import { editQuery, route } from "../../platform/route";
import { Canvas } from "../../ui/Canvas";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { Mark } from "../../ui/Prose";
import { Sequence } from "../../ui/sequence/Sequence";
import { useSize } from "../../ui/use-size";
import { type Harm, isAvailable, isHarm, SIEVES, type WebhookRun } from "./fates";
import { labels } from "./labels";
import { layOut } from "./layout";
import { Picture } from "./picture";

type Time = ReadonlySignal<number>;

/** Narrower than this, a tile has room for a shape but not for a word. */
const WORDY_TILE_WIDTH = 50;

export function Scene({ run, time, endUs }: SceneProps<WebhookLab>): JSX.Element {
  const [box, size] = useSize<HTMLDivElement>();
  const [opened, open] = useState<number>();
  const picture = useMemo(() => new Picture(run.detail.endings, endUs), [run, endUs]);
  const orders = useMemo(() => byOrder(run.detail.endings), [run]);
  const events = useMemo(
    () => run.trace.filter(({ subject }) => subject === opened),
    [run, opened],
  );
  const layout = layOut(size, orders.length);
  const total = run.settings.orders;

  return (
    <div ref={box} class="fill webhook-scene">
      <span class="soft shown">
        {orders.length < total && text().firstOf({ shown: orders.length, total })}
      </span>
      <span class="sender" data-tone="request" style={{ left: `${layout.provider[0]}px` }}>
        <Mark tone="request" /> {labels().lanes.provider}
      </span>
      <span class="sender" data-tone="bad" style={{ left: `${layout.forger[0]}px` }}>
        <Mark tone="bad" /> {labels().lanes.forger}
      </span>
      {SIEVES.map((sieve, index) => (
        <SieveRow key={sieve.param} sieve={sieve} y={layout.sieveY(index)} run={run} time={time} />
      ))}
      <div
        class="order-tiles"
        data-wordy={layout.tile.width >= WORDY_TILE_WIDTH || undefined}
        style={{
          top: `${layout.ordersTop}px`,
          grid: `auto-flow ${layout.tile.height}px / repeat(${layout.columns}, minmax(0, 1fr))`,
        }}
      >
        {orders.map((endings, index) => (
          <Tile
            key={`${run.query} ${index}`}
            order={index + 1}
            endings={endings}
            time={time}
            onOpen={open}
          />
        ))}
      </div>
      <Canvas
        class="envelopes"
        label={text().picture}
        draw={(pen) => picture.draw(pen, layout, time.value)}
      />
      {opened !== undefined && (
        <Dialog
          title={text().storyOf({ order: opened, side: run.side.toUpperCase() })}
          class="tall"
          onClose={() => open(undefined)}
        >
          <Sequence
            events={events}
            labels={labels()}
            culprits={(orders[opened - 1] ?? [])
              .filter(({ fate }) => isHarm(fate) || fate === "vanished")
              .map(({ entry }) => entry)}
          />
        </Dialog>
      )}
    </div>
  );
}

function byOrder(endings: DeliveryEnding[]): DeliveryEnding[][] {
  const orders: DeliveryEnding[][] = [];
  for (const ending of endings) {
    while (orders.length < ending.order) orders.push([]);
    orders[ending.order - 1]?.push(ending);
  }
  return orders;
}

interface SieveRowProps {
  sieve: (typeof SIEVES)[number];
  y: number;
  run: WebhookRun;
  time: Time;
}

function SieveRow({ sieve, y, run, time }: SieveRowProps): JSX.Element {
  const { settings, side } = run;
  const available = isAvailable(sieve, settings);
  const on = available && settings[sieve.param] === sieve.on;
  const parsed = on && sieve.param === "verify" && settings["raw-body"] === "off";
  const caught = figureAt(run, sieve.fate, time.value) ?? 0;
  return (
    <div class="sieve" data-on={on || undefined} data-tone={sieve.tone} style={{ top: `${y}px` }}>
      <button
        type="button"
        role="switch"
        aria-checked={on}
        // Shown on another screen, the scene does not own the address.
        disabled={!available || route.value.screen !== "webhook"}
        onClick={() => editQuery({ [`${side}.${sieve.param}`]: on ? sieve.off : sieve.on })}
      >
        {parsed ? text().parsedSignature : text().sieves[sieve.param]}
      </button>
      <b data-metric={sieve.fate} data-value={caught}>
        {caught > 0 && number(caught)}
      </b>
    </div>
  );
}

/** A repeat that also took its order back is shown as the worse of the two. */
function harmIn({ fate, wentBack }: DeliveryEnding): Fate {
  return wentBack && fate === "appliedTwice" ? "appliedStale" : fate;
}

interface TileProps {
  order: number;
  endings: DeliveryEnding[];
  time: Time;
  onOpen(order: number): void;
}

function Tile({ order, endings, time, onOpen }: TileProps): JSX.Element {
  // Through a computed value, a tile is redrawn when it changes and not on every frame.
  const count = useComputed(() => endings.findLastIndex(({ atUs }) => atUs <= time.value) + 1);
  const past = endings.slice(0, count.value);
  const standing = past.at(-1)?.standing ?? "behind";
  const harm: Harm | undefined = past.map(harmIn).findLast(isHarm);
  const status = past.findLast(({ fate }) => fate === "applied")?.status;
  const words = harm ? text().harms[harm] : status && text().statuses[status];
  return (
    <button
      type="button"
      class="tile"
      data-standing={standing}
      data-tone={harm ? "bad" : standing === "right" ? "good" : status ? "request" : "muted"}
      aria-label={text().openStory({ order, state: words ?? text().statuses.placed })}
      onClick={() => onOpen(order)}
    >
      {standing !== "behind" && <Icon name={harm ? "warning" : "check"} />}
      {standing !== "right" && <span>{words ?? `#${order}`}</span>}
    </button>
  );
}
