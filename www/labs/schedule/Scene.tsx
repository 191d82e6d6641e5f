// A row for each retry: the band in which it can fall, and where a few clients send it.

import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import type { RetryBand } from "#core";
import { text } from "#messages/schedule";
import { duration } from "../../i18n/format";
import type { Runs } from "../../lab-kit/page";
import type { SceneProps } from "../../lab-kit/SideBySide";
import { Chart, type Plot } from "../../ui/Chart";
import { Prose } from "../../ui/Prose";
import type { ScheduleLab } from "./types";

/** Lower than this, a row has no room for its label. */
const LABELLED_ROW = 24;
const CHAR_WIDTH = 6.5;
/** Keeps an axis when nothing waits at all. */
const SPAN_US_MIN = 10_000;

export function spanUs({ a, b }: Runs<ScheduleLab>): number {
  return Math.max(SPAN_US_MIN, ...[a, b].map(({ detail }) => detail.retries.at(-1)?.latestUs ?? 0));
}

export function span(fromUs: number, toUs: number): string {
  const [from, to] = [duration(fromUs), duration(toUs)];
  if (from === to) return to;
  const [amount, unit] = from.split(/\s/);
  return fromUs === 0 || to.split(/\s/)[1] === unit ? `${amount}–${to}` : `${from} – ${to}`;
}

export function Scene({ run, runs, time }: SceneProps<ScheduleLab>): JSX.Element {
  const { retries } = run.detail;
  const rows = Math.max(1, runs.a.detail.retries.length, runs.b.detail.retries.length);
  const every = Math.ceil(rows / 10);
  const waits = retries.map(({ shortestUs, longestUs }) => span(shortestUs, longestUs));
  return (
    <>
      <Chart
        title={text().chart}
        description={waits.join("; ")}
        x={{ domain: [0, spanUs(runs) * 1.03], format: (us) => (us === 0 ? "0" : duration(us)) }}
        y={{
          domain: [rows + 0.5, 0.5],
          ticks: retries.map((_, index) => index + 1).filter((retry) => retry % every === 0),
          format: (retry) => `#${retry}`,
        }}
        savedKey={[
          { name: text().key.band, mark: "band", tone: "wait" },
          { name: text().key.client, mark: "area", tone: "retry" },
        ]}
        marginLeft={34}
      >
        {(plot) => (
          <>
            {retries.map((retry, index) => (
              <Band
                key={index}
                plot={plot}
                row={index + 1}
                retry={retry}
                label={text().waits({ span: waits[index] ?? "" })}
              />
            ))}
            <Clients plot={plot} retries={retries} time={time} />
          </>
        )}
      </Chart>
      <p class="soft" style={{ minHeight: "2lh" }}>
        <Prose text={text().clients[run.settings.client]} />
      </p>
    </>
  );
}

function bandHeight({ y }: Plot): number {
  return Math.min(46, (y(2) - y(1)) * 0.86);
}

function Band({
  plot,
  row,
  retry,
  label,
}: {
  plot: Plot;
  row: number;
  retry: RetryBand;
  label: string;
}): JSX.Element {
  const { x, y, width } = plot;
  const [left, right, height] = [x(retry.earliestUs) - 3, x(retry.latestUs) + 3, bandHeight(plot)];
  const room = label.length * CHAR_WIDTH + 10;
  // After the band, or else before it, or else above its end.
  const [labelX, labelY, anchor] =
    right + room < width
      ? ([right + 8, y(row) - 5, "start"] as const)
      : left - room > x(0)
        ? ([left - 8, y(row) - 5, "end"] as const)
        : ([right, y(row) - height / 2 - 3, "end"] as const);
  return (
    <g data-tone="wait">
      <rect
        class="band"
        x={left}
        y={y(row) - height / 2}
        width={right - left}
        height={height}
        rx={4}
      />
      {y(2) - y(1) >= LABELLED_ROW && (
        <text x={labelX} y={labelY} text-anchor={anchor}>
          {label}
        </text>
      )}
    </g>
  );
}

function Clients({
  plot,
  retries,
  time,
}: {
  plot: Plot;
  retries: RetryBand[];
  time: ReadonlySignal<number>;
}): JSX.Element {
  const { x, y } = plot;
  const height = bandHeight(plot) * 0.8;
  const radius = Math.min(4.5, Math.max(1.5, height / 4));
  const diamonds = retries.flatMap(({ samplesUs }, row) =>
    samplesUs.map((atUs, client) => {
      const top = y(row + 1) + (client / (samplesUs.length - 1) - 0.5) * height - radius;
      const outline = `l${radius} ${radius}-${radius} ${radius}-${radius}-${radius}z`;
      return atUs <= time.value ? `M${x(atUs)} ${top}${outline}` : "";
    }),
  );
  const [bottom, top] = y.range;
  return (
    <g data-tone="retry">
      <path class="area" d={diamonds.join("")} />
      <line class="rule" x1={x(time.value)} x2={x(time.value)} y1={top} y2={bottom} opacity={0.4} />
    </g>
  );
}
