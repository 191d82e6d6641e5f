// The two charts of the AWS article, from our engine, under the original simulator's points.

import type { JSX } from "preact";
import type { Strategy } from "#core";
import { text } from "#messages/contention";
import { text as labKitText } from "#messages/lab-kit";
import csv from "../../../data/contention.csv?raw";
import { compact, list, number } from "../../i18n/format";
import type { Session } from "../../lab-kit/page";
import { Curve, describeCurve } from "../../lab-kit/study/Curves";
import { Frame, Picker } from "../../lab-kit/study/Frame";
import {
  band,
  type Change,
  type Findings,
  figureOf,
  linked,
  linkedChoice,
  type Row,
  rankBy,
  runStudy,
} from "../../lab-kit/study/study";
import { useJob } from "../../platform/core/use-job";
import { Chart } from "../../ui/Chart";
import { Term } from "../../ui/Prose";
import type { KeyEntry } from "../../ui/SavedKey";
import { SHAPES, type Tone } from "../../ui/tones";

const METRICS = ["calls", "completionMs"] as const;
type Metric = (typeof METRICS)[number];
const SCALES = ["all", "fast"] as const;
const CLIENTS = [10, 30, 50, 75, 100, 130, 160, 190];
const STRATEGIES: [Strategy, Tone][] = [
  ["immediate", "bad"],
  ["exponential", "fault"],
  ["decorrelated", "retry"],
  ["equal", "request"],
  ["full", "good"],
];

/** Each of the original's results: its mean and its standard error. */
const REFERENCE = csv
  .trim()
  .split("\n")
  .slice(1)
  .flatMap((line) => {
    const [clients, backoff, ...cells] = line.split(",");
    return METRICS.map((metric, index) => ({
      clients: Number(clients),
      backoff,
      metric,
      mean: Number(cells[2 * index]),
      error: Number(cells[2 * index + 1]),
    }));
  });

const nameOf = (backoff: Strategy): string => labKitText().params.backoff.choices[backoff];

function rowsOf({ variants }: Findings, backoff: string | undefined): Row[] {
  return variants.filter(({ settings }) => settings.backoff === backoff);
}

/** The original has no results for another base or cap. */
function referenceFor({ variants: [row] }: Findings): typeof REFERENCE {
  return row?.settings["base-ms"] === 10 && row.settings["cap-ms"] === 2_000 ? REFERENCE : [];
}

function caption(findings: Findings): string {
  const gaps = referenceFor(findings).map(({ clients, backoff, metric, mean, error }) => {
    const ours = figureOf(
      rowsOf(findings, backoff).find(({ settings }) => settings.clients === clients) as Row,
      metric,
    );
    return Math.abs(ours.mean - mean) / Math.hypot(ours.standardError, error);
  });
  const crowded = findings.variants.filter(({ settings }) => settings.clients === CLIENTS.at(-1));
  const leaders = (metric: Metric): Strategy[] =>
    rankBy(crowded, metric, "low").first.map(({ settings }) => settings.backoff as Strategy);
  const named = (strategies: Strategy[]): { count: number; names: string } => ({
    count: strategies.length,
    names: list(strategies.map((backoff) => `**${nameOf(backoff)}**`)),
  });
  const fastest = leaders("completionMs");
  return [
    gaps.length > 0
      ? text().agreement({
          points: gaps.length,
          errors: number(Math.ceil(Math.max(...gaps) * 10) / 10, 1),
        })
      : text().noReference,
    text().winners({
      clients: CLIENTS.at(-1) ?? 0,
      cheapest: text().cheapest(named(leaders("calls"))),
      fastest: text().fastest(named(fastest)),
    }),
    fastest.length === 1 && fastest[0] === "immediate" ? text().cannotOverload : "",
  ].join(" ");
}

export function ChartsView({ session }: { session: Session }): JSX.Element {
  const runs = linked("runs") ?? "50";
  const [scale, error] = linkedChoice("scale", SCALES);
  const changes = STRATEGIES.flatMap(([backoff]) =>
    CLIENTS.map((clients): Change => ["b", { backoff, clients }]),
  );
  const job = useJob(`${session.link.b.query} ${runs}`, (options) =>
    runStudy(session, changes, runs, options),
  );
  const controls = (
    <Picker
      name="scale"
      label={text().timeChart}
      value={scale}
      choices={SCALES.map((name) => [name, text().scales[name]])}
    />
  );

  return (
    <Frame
      session={session}
      job={job}
      errors={[error]}
      runs={runs}
      caption={caption}
      controls={controls}
      params={["base-ms", "cap-ms"]}
    >
      {(findings) => (
        <div class="card study-card">
          <div class="row study-key">
            {STRATEGIES.map(([backoff, tone]) => (
              <Term key={backoff} tone={tone} text={nameOf(backoff)} />
            ))}
          </div>
          <div class="study-pair">
            <Result findings={findings} metric="calls" />
            <Result
              findings={findings}
              metric="completionMs"
              omitted={scale === "fast" ? "exponential" : undefined}
            />
          </div>
          <p class="soft">{text().credit}</p>
        </div>
      )}
    </Frame>
  );
}

function Result({
  findings,
  metric,
  omitted,
}: {
  findings: Findings;
  metric: Metric;
  omitted?: Strategy | undefined;
}): JSX.Element {
  const shown = STRATEGIES.filter(([backoff]) => backoff !== omitted);
  const top = Math.max(
    ...shown
      .flatMap(([backoff]) => rowsOf(findings, backoff))
      .map((row) => band(figureOf(row, metric))[1]),
  );
  return (
    <Chart
      title={text().chartTitles[metric]}
      description={shown
        .map(
          ([backoff]) =>
            `${nameOf(backoff)}. ${describeCurve(rowsOf(findings, backoff), "clients", metric)}`,
        )
        .join(". ")}
      x={{ domain: [0, 200], title: text().lab.params.clients.label }}
      y={{
        domain: [0, top * 1.03],
        format: (value) => compact(metric === "calls" ? value : value / 1e3),
      }}
      savedKey={[
        ...shown.map(
          ([backoff, tone]): KeyEntry => ({ name: nameOf(backoff), mark: "curve", tone }),
        ),
        { name: text().savedNote({ marks: referenceFor(findings).length > 0 }) },
      ]}
    >
      {(plot) =>
        shown.map(([backoff, tone]) => (
          <g key={backoff} data-tone={tone}>
            <Curve plot={plot} rows={rowsOf(findings, backoff)} param="clients" metric={metric} />
            {referenceFor(findings)
              .filter((point) => point.backoff === backoff && point.metric === metric)
              .map(({ clients, mean }) => (
                <path
                  key={clients}
                  class="area reference"
                  d={SHAPES[tone]}
                  transform={`translate(${plot.x(clients)} ${plot.y(mean)}) scale(5.5)`}
                />
              ))}
          </g>
        ))
      }
    </Chart>
  );
}
