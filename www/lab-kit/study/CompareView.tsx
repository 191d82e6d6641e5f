// Every backoff strategy on one side's scenario, ranked.

import type { JSX } from "preact";
import { text } from "#messages/study";
import { list } from "../../i18n/format";
import { useJob } from "../../platform/core/use-job";
import { SIDES } from "../page";
import { metricLabel, valueText } from "../param-text";
import { paramNamed } from "../session";
import { Frame, MetricPicker, Picker } from "./Frame";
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

const OTHER_COLUMNS = 4;

export function CompareView({ session, goals: all }: StudyProps): JSX.Element {
  const { lab, page, link } = session;
  const goals = Object.fromEntries(Object.entries(all).filter(([, goal]) => goal));
  const [metric, badMetric] = linkedChoice("metric", Object.keys(goals));
  const [side, badSide] = linkedChoice("of", SIDES, "b");
  const runs = linked("runs") ?? "100";
  const param = paramNamed(lab, "backoff");
  const strategies = param.kind.type === "choice" ? param.kind.choices : [];
  const job = useJob(`${link[side].query} ${side} ${runs}`, (options) =>
    runStudy(
      session,
      strategies.map((backoff) => [side, { backoff }]),
      runs,
      options,
    ),
  );

  const high = goals[metric] === "high";
  const others = Object.keys(goals)
    .filter((name) => name !== metric)
    .slice(0, OTHER_COLUMNS);
  const mean = (row: Row): number => figureOf(row, metric).mean;
  const nameOf = (row: Row): string => valueText(page, param, row.settings.backoff ?? "");
  const bestFirst = ({ variants }: Findings): Row[] =>
    [...variants].sort((a, b) => (high ? -1 : 1) * (mean(a) - mean(b)));

  const caption = (findings: Findings): string => {
    const { first, last } = rankBy(bestFirst(findings), metric, high ? "high" : "low");
    const told = (rows: Row[]): string =>
      list(rows.map((row) => `**${nameOf(row)}** (${amount(mean(row))})`));
    const verdict =
      first.length === 0
        ? text().allTied
        : text().ranking({
            first: told(first),
            firstTied: first.length > 1,
            last: told(last),
            lastTied: last.length > 1,
          });
    // Giving up early makes every cost look small.
    const [lead = metric] = Object.keys(goals);
    const caveat = metric === lead ? "" : text().readBeside({ metric: metricLabel(page, lead) });
    return `${text().over({ metric: metricLabel(page, metric), runs: findings.runs })} ${verdict} ${caveat}`;
  };
  const controls = (
    <>
      <MetricPicker session={session} goals={goals} value={metric} />
      <Picker
        name="of"
        label={text().side}
        value={side}
        choices={SIDES.map((name) => [name, name.toUpperCase()])}
      />
    </>
  );

  return (
    <Frame
      session={session}
      job={job}
      errors={[badMetric, badSide]}
      runs={runs}
      caption={caption}
      controls={controls}
    >
      {(findings) => {
        const top =
          Math.max(...findings.variants.map((row) => figureOf(row, metric).percentiles[6])) || 1;
        const rows = bestFirst(findings);
        const { rank, first } = rankBy(rows, metric, high ? "high" : "low");
        const share = (value: number): string => `${(100 * value) / top}%`;
        return (
          <div class="card study-card">
            <table class="table study-table ranking">
              <thead>
                <tr>
                  <th>{text().rank}</th>
                  <th>{text().strategy}</th>
                  <th colSpan={2}>{text().ranked({ metric: metricLabel(page, metric), high })}</th>
                  {others.map((name) => (
                    <th key={name} class="aside">
                      {metricLabel(page, name)}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {rows.map((row) => {
                  const [low, most] = band(figureOf(row, metric));
                  return (
                    <tr
                      key={row.index}
                      data-strategy={row.settings.backoff}
                      data-rank={rank(row)}
                      data-tone={first.includes(row) ? "good" : "muted"}
                    >
                      <td>{rank(row)}</td>
                      <th scope="row">{nameOf(row)}</th>
                      <td data-metric={metric} data-value={mean(row)}>
                        {amount(mean(row))}
                      </td>
                      <td class="bar">
                        <div
                          role="img"
                          aria-label={`${text().band}: ${amount(low)} – ${amount(most)}`}
                        >
                          <span style={{ width: share(mean(row)) }} />
                          <i style={{ left: share(low), width: share(most - low) }} />
                        </div>
                      </td>
                      {others.map((name) => (
                        <td key={name} class="aside">
                          {amount(figureOf(row, name).mean)}
                        </td>
                      ))}
                    </tr>
                  );
                })}
              </tbody>
            </table>
          </div>
        );
      }}
    </Frame>
  );
}
