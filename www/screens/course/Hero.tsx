// The opening picture: one real run, in which a lost response makes a customer pay twice.

import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { PaymentFact, TraceEvent } from "#core";
import { text } from "#messages/course";
import type { SideName } from "../../lab-kit/page";
import { momentTimeline, usePlayback } from "../../lab-kit/playback";
import { runSide, useRuns } from "../../lab-kit/runs";
import { Results } from "../../lab-kit/SideBySide";
import { openSession } from "../../lab-kit/session";
import { payments } from "../../labs/payments";
import type { PaymentsRun } from "../../labs/payments/accounts";
import { labels } from "../../labs/payments/labels";
import type { PaymentsLab } from "../../labs/payments/types";
import { IconButton } from "../../ui/Icon";
import { Mark, Prose } from "../../ui/Prose";
import { label } from "../../ui/sequence/labels";
import { moments } from "../../ui/sequence/layout";
import { beatsOf } from "./stage/beats";
import { paymentsWorld } from "./stage/worlds";

const LOST_RESPONSE =
  "payments=1&lose-request=0&lose-response=0&faults=lose.response.1.1&a.key=none";
/** Short enough to need no pause button, and for a newcomer to see it go wrong before leaving. */
const PLAY_MS = 4_800;
const LANE_PERCENT: Record<string, number> = { customer: 17, server: 50, bank: 83 };
const LOST_AT = 0.55;

export function Hero(): JSX.Element {
  const [side, setSide] = useState<SideName>("a");
  const job = useRuns(
    useMemo(() => openSession(payments, LOST_RESPONSE), []),
    runSide<PaymentsLab>,
  );
  const run = job.value?.[side];
  const playback = usePlayback(
    run,
    ({ trace }) => ({ ...momentTimeline(moments(trace)), lengthMs: PLAY_MS }),
    (cued) => cued.begin(),
  );

  return (
    <div class="card stack hero">
      <div class="row">
        <div class="segmented">
          <button type="button" aria-pressed={side === "a"} onClick={() => setSide("a")}>
            {text().hero.withoutKey}
          </button>
          <button type="button" aria-pressed={side === "b"} onClick={() => setSide("b")}>
            {text().hero.withKey}
          </button>
        </div>
        <IconButton
          icon="reset"
          label={text().hero.replay}
          onClick={() => {
            playback.scrub(0);
            playback.play();
          }}
        />
      </div>
      <Results job={job}>{run && <Drawing run={run} time={playback.time} />}</Results>
      <p class="hero-moral" role="status">
        <Prose text={run && playback.finished.value ? moral(run) : text().hero.description} />
      </p>
    </div>
  );
}

function moral({ summary: { believedCents = 0, chargedCents = 0 } }: PaymentsRun): string {
  const { overpaid, paid } = text().hero;
  return (chargedCents > believedCents ? overpaid : paid)({
    order: believedCents,
    charged: chargedCents,
  });
}

function Drawing({ run, time }: { run: PaymentsRun; time: ReadonlySignal<number> }): JSX.Element {
  const past = run.trace.filter(({ atUs }) => atUs <= time.value);
  const message = past.findLast(({ shape }) => shape.type === "message");
  const world = paymentsWorld();
  const beats = beatsOf(past, labels(), world, { culprits: run.violations });

  return (
    <div class="hero-drawing" role="img" aria-label={text().hero.description}>
      <div class="hero-wire">{message && <Packet event={message} us={time.value} />}</div>
      {world.actors.map(({ lane, Body }) => (
        <Body key={lane} past={beats} />
      ))}
      {world.actors.map(({ name }) => (
        <span key={name} class="soft">
          {name}
        </span>
      ))}
    </div>
  );
}

function Packet({ event, us }: { event: TraceEvent<PaymentFact>; us: number }): JSX.Element | null {
  const { shape, atUs, lane, point } = event;
  const lost = point?.fault === "lose";
  if (shape.type !== "message" || (us >= shape.arrivesUs && !lost)) return null;
  const along = Math.min((us - atUs) / (shape.arrivesUs - atUs), lost ? LOST_AT : 1);
  const [from = 0, to = 0] = [LANE_PERCENT[lane], LANE_PERCENT[shape.to]];
  const [tone, words] =
    along === LOST_AT
      ? label(labels(), event)
      : labels().describe(event.fact as PaymentFact, event);
  return (
    <span class="badge" data-tone={tone} style={{ left: `${from + (to - from) * along}%` }}>
      <Mark tone={tone} /> {words}
    </span>
  );
}
