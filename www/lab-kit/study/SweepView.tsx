// Any figure against any numeric parameter, for both sides.

import type { JSX } from "preact";
import { type Param, sweepValues, type Trend } from "#core";
import { text } from "#messages/study";
import { compact, percent } from "../../i18n/format";
import { word } from "../../i18n/wording";
import { useJob } from "../../platform/core/use-job";
import { Chart } from "../../ui/Chart";
import { type Session, SIDES, type SideName } from "../page";
import { metricLabel, paramText, UNIT_SYMBOLS, valueText } from "../param-text";
import { paramNamed } from "../session";
import { trendOf } from "../standings";
import { Curve, describeCurve } from "./Curves";
import { design, sideName } from "./design";
import { Entry, Frame, MetricPicker, Picker } from "./Frame";
import {
  amount,
  band,
  type Change,
  type Findings,
  figureOf,
  linked,
  linkedChoice,
  type Row,
  runStudy,
  type StudyProps,
} from "./study";

type Sweep = Findings & { param: Param };

export function SweepView({ session, goals }: StudyProps): JSX.Element {
  const { lab, page, link } = session;
  const numeric = lab.params.filter(({ kind }) => kind.type === "number").map(({ name }) => name);
  const upFront = lab.presets
    .find(({ name }) => name === link.preset)
    ?.controls.find((name) => numeric.includes(name));
  const [metric, badMetric] = linkedChoice("metric", Object.keys(goals));
  const [swept, badParam] = linkedChoice("x", numeric, upFront);
  const param = paramNamed(lab, swept);
  const [low, high] = usualRange(session, param);
  const [from, to, runs] = [
    linked("from") ?? String(low),
    linked("to") ?? String(high),
    linked("runs") ?? "20",
  ];
  const job = useJob(
    [link.share, swept, from, to, runs].join(" "),
    async (options): Promise<Sweep> => {
      const values = sweepValues(lab.name, swept, from, to);
      const changes = SIDES.flatMap((side) =>
        values.map((value): Change => [side, { [swept]: value }]),
      );
      return { ...(await runStudy(session, changes, runs, options)), param };
    },
  );

  const name = metricLabel(page, metric);
  const rowsOf = ({ variants }: Sweep, side: SideName): Row[] =>
    variants.filter((row) => row.side === side);
  const caption = (sweep: Sweep): string => {
    const at = (row: Row): string =>
      valueText(page, sweep.param, row.settings[sweep.param.name] ?? "");
    const sides = SIDES.flatMap((side) => {
      const rows = rowsOf(sweep, side);
      if (rows.length === 0) return [];
      return `**${side.toUpperCase()}:** ${describeTrend(rows, metric, at)}.`;
    });
    return [text().over({ metric: name, runs: sweep.runs }), ...sides].join(" ");
  };
  const controls = (
    <>
      <MetricPicker session={session} goals={goals} value={metric} />
      <Picker
        name="x"
        label={text().against}
        value={swept}
        resets={{ from: null, to: null }}
        choices={numeric.map((choice) => [choice, paramText(page, choice).label])}
      />
      <Entry name="from" label={text().from} value={from} />
      <Entry name="to" label={text().to} value={to} />
    </>
  );

  return (
    <Frame
      session={session}
      job={job}
      errors={[badMetric, badParam]}
      runs={runs}
      caption={caption}
      controls={controls}
      params={[]}
    >
      {(sweep) => {
        const { name: across, kind } = sweep.param;
        const unit = kind.type === "number" ? kind.unit : "count";
        const values = sweep.variants.map(({ settings }) => Number(settings[across]));
        const top = Math.max(
          ...sweep.variants
            .map((row) => figureOf(row, metric))
            .flatMap((figure) => [figure.mean, band(figure)[1]]),
        );
        const title =
          paramText(page, across).label + (UNIT_SYMBOLS[unit] && ` (${UNIT_SYMBOLS[unit]})`);
        return (
          <div class="card study-card">
            <div class="row study-key">
              {SIDES.map((side) => (
                <span key={side} data-series={side}>
                  <b>{side.toUpperCase()}</b> {design(session, side, across)}
                </span>
              ))}
            </div>
            <Chart
              title={text().sweepTitle({ metric: name })}
              description={SIDES.map(
                (side) =>
                  `${side.toUpperCase()}. ${describeCurve(rowsOf(sweep, side), across, metric)}`,
              ).join(". ")}
              x={{
                domain: [Math.min(...values), Math.max(...values)],
                title,
                format: (value) => (unit === "probability" ? percent(value, 2) : compact(value)),
              }}
              y={{ domain: [0, top * 1.04 || 1] }}
              savedKey={SIDES.map((side) => ({
                name: sideName(session, side, across),
                mark: "curve",
                series: side,
              }))}
              marginLeft={52}
            >
              {(plot) =>
                SIDES.map((side) => (
                  <g key={side} data-series={side}>
                    <Curve plot={plot} rows={rowsOf(sweep, side)} param={across} metric={metric} />
                  </g>
                ))
              }
            </Chart>
          </div>
        );
      }}
    </Frame>
  );
}

/** The slider's, stretched to take in the present value. */
function usualRange({ link }: Session, { name, kind }: Param): [number, number] {
  if (kind.type !== "number") return [0, 0];
  return [
    kind.min,
    Math.max(kind.sliderMax, ...SIDES.map((side) => Number(link[side].settings[name]))),
  ];
}

/** `at` words the swept parameter's value in a row. */
function describeTrend(rows: Row[], metric: string, at: (row: Row) => string): string {
  const row = (index: number): Row => rows.at(index) as Row;
  const mean = (index: number): string => amount(figureOf(row(index), metric).mean);
  const { trends } = text();
  return word<Trend>(
    {
      constant: trends.constant({ value: mean(0) }),
      level: trends.level({ value: mean(0) }),
      step: ({ after }) =>
        trends.step({
          from: at(row(after)),
          to: at(row(after + 1)),
          before: mean(after),
          after: mean(after + 1),
        }),
      gradual: trends.gradual({ first: mean(0), last: mean(-1) }),
    },
    trendOf(rows.map((each) => figureOf(each, metric).values)),
  );
}
