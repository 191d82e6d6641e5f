// Designs against properties: the explorer's verdict on each, and a way into every failure.

import type { JSX } from "preact";
import type { Exploration, Property, SearchSpace } from "#core";
import { text } from "#messages/faults";
import { text as kit } from "#messages/lab-kit";
import { list } from "../../i18n/format";
import { useJob } from "../../platform/core/use-job";
import { editQuery, hrefOf, keyword, route } from "../../platform/route";
import { BadLink, unknownValue } from "../../ui/BadLink";
import { Icon } from "../../ui/Icon";
import { Prose } from "../../ui/Prose";
import { ControlBar } from "../controls/ControlBar";
import type { AnyLab, LabPage } from "../page";
import { SIDES } from "../page";
import { metricLabel, paramText, valueText } from "../param-text";
import { Caption, Results } from "../SideBySide";
import { differs } from "../session";
import type { FaultViewProps } from "./StoryView";
import { exploreAll, overlay } from "./search";
import type { FaultViewText } from "./spec";

const DEPTHS = ["1", "2", "3", "4"];
const DEFAULT_DEPTH = "2";

export function BreakView<L extends AnyLab>({ session, spec }: FaultViewProps<L>): JSX.Element {
  const { lab, page, link } = session;
  const { designs, properties } = lab.search as SearchSpace;
  const { designs: designNames }: FaultViewText = spec.text();
  const depth = keyword(route.value.query, "k") ?? DEFAULT_DEPTH;
  const queries = [
    link.a.query,
    link.b.query,
    ...designs.map(({ query }) => overlay(link.b.query, query)),
  ];
  const valid = DEPTHS.includes(depth);
  const job = useJob(valid ? [depth, ...queries].join(" ") : null, (options) =>
    exploreAll(lab.name, queries, depth, options),
  );
  if (!valid) return <BadLink problem={unknownValue("k", depth, DEPTHS)} screen={lab.name} />;

  const shownParams = lab.params.filter(
    ({ name }) => page.headline.includes(name) || differs(session, name),
  );
  const headings = [
    ...SIDES.map((side) => (
      <>
        {text().onScreen({ letter: side.toUpperCase() })}
        <small>
          {shownParams
            .map(
              (param) =>
                `${paramText(page, param.name).label}: ${valueText(page, param, link[side].settings[param.name] ?? "")}`,
            )
            .join(" · ")}
        </small>
      </>
    )),
    ...designs.map(({ name }) => designNames[name]),
  ];
  const names = [...SIDES, ...designs.map(({ name }) => name)];

  return (
    <>
      <Results job={job}>
        {job.value && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
          <section class="card scroll matrix" tabIndex={0} aria-label={text().breakIt}>
            <table class="table">
              <thead>
                <tr>
                  <th scope="col">{text().design}</th>
                  {properties.map((property) => (
                    <th key={property} scope="col">
                      {kit().properties[property]}
                    </th>
                  ))}
                  <th scope="col">{text().search}</th>
                </tr>
              </thead>
              <tbody>
                {job.value.map((search, index) => (
                  <tr key={names[index]} data-design={names[index]}>
                    <th scope="row">{headings[index]}</th>
                    {properties.map((property) => (
                      <Cell key={property} search={search} property={property} />
                    ))}
                    <td class="soft">
                      {search.cutShort ? text().cutShort(search) : text().runs(search)}
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
          </section>
        )}
      </Results>
      <Caption>{job.fresh && job.value && <Prose text={caption(page, job.value)} />}</Caption>
      <ControlBar session={session} controls={[...page.headline]}>
        <fieldset class="row depth">
          <legend class="visually-hidden">{text().faultsMax}</legend>
          <b aria-hidden="true">{text().faultsMax}</b>
          <div class="segmented">
            {DEPTHS.map((k) => (
              <button
                key={k}
                type="button"
                aria-pressed={k === depth}
                onClick={() => editQuery({ k })}
              >
                {k}
              </button>
            ))}
          </div>
        </fieldset>
      </ControlBar>
    </>
  );
}

function Cell({ search, property }: { search: Exploration; property: Property }): JSX.Element {
  const found = search.violations.find((violation) => violation.property === property);
  return (
    <td data-property={property} data-tone={found ? "bad" : search.cutShort ? "muted" : "good"}>
      {/* For a phone, where the columns and their headings are gone. */}
      <span class="column-name">{kit().properties[property]}</span>
      {found ? (
        <a class="cell" href={hrefOf(found.link)}>
          <Icon name="warning" /> {text().breaksWith({ count: found.faults.length })}
        </a>
      ) : search.cutShort ? (
        <span class="cell">{text().notFoundYet}</span>
      ) : (
        <span class="cell">
          <Icon name="check" /> {text().notBroken}
        </span>
      )}
    </td>
  );
}

function caption(page: LabPage, searches: Exploration[]): string {
  const sides = searches.slice(0, SIDES.length);
  const verdicts = sides.map(({ violations, tolerated, runs, faultsMax, cutShort }, index) => {
    const letter = SIDES[index]?.toUpperCase() ?? "";
    if (violations[0]) return text().fell({ letter, faults: violations[0].faults.length });
    if (cutShort) return text().survivedSoFar({ letter, runs });
    // A harm that both sides allow is the lab's, and says nothing of either design.
    const harms = tolerated
      .filter(({ harm }) => !sides.every((side) => side.tolerated.some((it) => it.harm === harm)))
      .map(({ harm }) => text().quoted({ name: metricLabel(page, harm) }));
    return harms.length > 0
      ? text().survivedHarmed({ letter, runs, harms: list(harms) })
      : text().survived({ letter, runs, faults: faultsMax });
  });
  const anyBroken = searches.some(({ violations }) => violations.length > 0);
  return [...verdicts, anyBroken ? text().openCell : "", text().notProof].join(" ");
}
