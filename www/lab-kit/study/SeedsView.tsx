// How each side's result is distributed over many seeds.

import type { JSX } from "preact";
import type { Distribution } from "#core";
import { text } from "#messages/study";
import { number } from "../../i18n/format";
import { useJob } from "../../platform/core/use-job";
import { href, route, withChanges } from "../../platform/route";
import { Chart } from "../../ui/Chart";
import { type Session, SIDES } from "../page";
import { metricLabel } from "../param-text";
import { Side } from "../Side";
import { tabKeys, without } from "../session";
import { sideName } from "./design";
import { Frame, MetricPicker } from "./Frame";
import {
  amount,
  band,
  type Findings,
  figureOf,
  linked,
  linkedChoice,
  type Row,
  rankBy,
  runStudy,
  type StudyProps,
} from "./study";

const BARS = 60;
const TABLE_ROWS = 6;

export function SeedsView({ session, goals }: StudyProps): JSX.Element {
  const [metric, error] = linkedChoice("metric", Object.keys(goals));
  const runs = linked("runs") ?? "100";
  const job = useJob(`${session.link.share} ${runs}`, (options) =>
    runStudy(
      session,
      SIDES.map((side) => [side]),
      runs,
      options,
    ),
  );
  const name = metricLabel(session.page, metric);

  const caption = ({ variants, runs }: Findings): string => {
    const sides = variants.map((row) => {
      const figure = figureOf(row, metric);
      const [least, , , , , , most] = figure.percentiles;
      const told =
        least === most
          ? text().always({ value: amount(most) })
          : text().ranges({ mean: amount(figure.mean), least: amount(least), most: amount(most) });
      return `**${row.side.toUpperCase()}:** ${told}.`;
    });
    const verdict =
      rankBy(variants, metric, "high").first.length > 0 ? text().clear : text().unclear;
    return [text().over({ metric: name, runs }), ...sides, variants.length > 1 ? verdict : ""].join(
      " ",
    );
  };

  return (
    <Frame
      session={session}
      job={job}
      errors={[error]}
      runs={runs}
      caption={caption}
      controls={<MetricPicker session={session} goals={goals} value={metric} />}
    >
      {({ variants, seed }) => (
        <div class="sides">
          {variants.map((row) => (
            <Side key={row.side} session={session} side={row.side}>
              <Histogram
                title={text().histogram({ metric: name })}
                row={row}
                name={sideName(session, row.side)}
                figure={figureOf(row, metric)}
                peers={variants.map((peer) => figureOf(peer, metric))}
              />
              <Spreads
                session={session}
                row={row}
                seed={seed}
                metrics={[...new Set([...Object.keys(goals).slice(0, TABLE_ROWS), metric])]}
              />
            </Side>
          ))}
        </div>
      )}
    </Frame>
  );
}

function Histogram({
  title,
  row,
  name,
  figure,
  peers,
}: {
  title: string;
  row: Row;
  name: string;
  figure: Distribution;
  peers: Distribution[];
}): JSX.Element {
  const low = Math.min(...peers.map(({ percentiles }) => percentiles[0]));
  const high = Math.max(...peers.map(({ percentiles }) => percentiles[6]));
  // Whole widths, or some bars would gather two values and their neighbours one.
  const width = Math.ceil((high - low + 1) / BARS);
  const countsOf = ({ values }: Distribution): number[] => {
    const counts = new Array<number>(BARS + 1).fill(0);
    for (const value of values) (counts[Math.round((value - low) / width)] as number)++;
    return counts;
  };
  const margin = Math.max(width, (high - low) / 20);
  const top = Math.max(...peers.flatMap(countsOf));
  const whole = (value: number): string =>
    Number.isInteger(value) && value >= 0 ? number(value) : "";
  return (
    <Chart
      title={title}
      description={text().ranges({
        mean: amount(figure.mean),
        least: amount(figure.percentiles[0]),
        most: amount(figure.percentiles[6]),
      })}
      x={{ domain: [low - margin, high + margin], format: whole }}
      y={{ domain: [0, top], format: whole }}
      savedKey={[{ name, mark: "area", series: row.side }]}
    >
      {({ x, y }) => {
        const bar = Math.min(x(width) - x(0) - 1, 48);
        const toLeft = figure.mean > (low + high) / 2;
        const bars = countsOf(figure).map((count, index) =>
          count ? `M${x(low + index * width) - bar / 2} ${y(0)}V${y(count)}h${bar}V${y(0)}z` : "",
        );
        return (
          <g data-series={row.side}>
            <path class="area" d={bars.join("")} />
            <path class="rule" d={`M${x(figure.mean)} ${y(0)}V${y(top)}`} />
            <text
              class="mean"
              x={x(figure.mean) + (toLeft ? -1 : 1) * (bar / 2 + 8)}
              y={y(top) + 22}
              text-anchor={toLeft ? "end" : "start"}
            >
              {`${text().mean} ${amount(figure.mean)}`}
            </text>
          </g>
        );
      }}
    </Chart>
  );
}

/** Each extreme links to the run that reached it. */
function Spreads({
  session,
  row,
  seed,
  metrics,
}: {
  session: Session;
  row: Row;
  seed: number;
  metrics: string[];
}): JSX.Element {
  const { page } = session;
  const runLink = ({ values }: Distribution, value: number): JSX.Element => {
    const changes = {
      ...without(["view", "t", ...tabKeys(page)]),
      seed: String((seed + values.indexOf(value)) >>> 0),
    };
    return (
      <a
        href={href(page.name, withChanges(route.value.query, changes))}
        title={text().watch({ seed: changes.seed })}
      >
        {amount(value)}
      </a>
    );
  };
  return (
    <table class="table study-table">
      <thead>
        <tr>
          {[text().metric, text().mean, text().band, text().least, text().most].map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {metrics.map((metric) => {
          const figure = figureOf(row, metric);
          return (
            <tr key={metric}>
              <th scope="row">{metricLabel(page, metric)}</th>
              <td data-metric={metric} data-value={figure.mean}>
                <b>{amount(figure.mean)}</b>
              </td>
              <td>{[...new Set(band(figure).map(amount))].join(" – ")}</td>
              <td>{runLink(figure, figure.percentiles[0])}</td>
              <td>{runLink(figure, figure.percentiles[6])}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
