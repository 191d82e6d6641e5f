// Every way in which the explorer breaks a design is a puzzle, and its answer is the par.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Design, type Fault, type Property, type SearchSpace, smallInstance } from "#core";
import { text } from "#messages/faults";
import { text as kit } from "#messages/lab-kit";
import { useJob } from "../../platform/core/use-job";
import { href, keyword, route } from "../../platform/route";
import { stored } from "../../platform/storage";
import { BadLink, unknownValue } from "../../ui/BadLink";
import { Icon } from "../../ui/Icon";
import { Prose } from "../../ui/Prose";
import { sentence } from "../../ui/sequence/labels";
import type { AnyLab, SideRun } from "../page";
import { runSide } from "../runs";
import { BrokenBadge } from "../Side";
import { Caption, Results } from "../SideBySide";
import { setParam } from "../session";
import { Diagram } from "./Diagram";
import { InjectedFaults } from "./InjectedFaults";
import type { FaultViewProps } from "./StoryView";
import { exploreAll, overlay } from "./search";
import { type FaultViewText, faultsOf, siteOf, withFault } from "./spec";

interface Puzzle {
  name: string;
  design: Design;
  property: Property;
  solution: string[];
}

const PAR_MAX = "2";
const AT_THE_END = signal(Number.POSITIVE_INFINITY);

/** As `lab/design.property`. */
const solvedPuzzles = stored("puzzles", 1, (value): string[] =>
  Array.isArray(value) ? value : [],
);

export function PuzzleView<L extends AnyLab>({ session, spec }: FaultViewProps<L>): JSX.Element {
  const { lab } = session;
  const { designs } = lab.search as SearchSpace;
  const job = useJob(lab.name, async (options): Promise<Puzzle[]> => {
    const searches = await exploreAll(
      lab.name,
      designs.map(({ query }) => query),
      PAR_MAX,
      options,
    );
    const puzzles = designs.flatMap((design, index) =>
      (searches[index]?.violations ?? []).map(({ property, faults }) => ({
        name: `${design.name}.${property}`,
        design,
        property,
        solution: faults,
      })),
    );
    return puzzles.filter(({ solution }) => solution.length > 0);
  });
  const puzzles = job.value;
  if (!puzzles) return <Results job={job}>{null}</Results>;

  const wanted = keyword(route.value.query, "puzzle");
  const puzzle = wanted === undefined ? puzzles[0] : puzzles.find(({ name }) => name === wanted);
  if (!puzzle) {
    return (
      <BadLink
        problem={unknownValue(
          "puzzle",
          wanted ?? "",
          puzzles.map(({ name }) => name),
        )}
        screen={lab.name}
      />
    );
  }
  return (
    <Board key={puzzle.name} session={session} spec={spec} puzzle={puzzle} puzzles={puzzles} />
  );
}

function Board<L extends AnyLab>({
  session,
  spec,
  puzzle,
  puzzles,
}: FaultViewProps<L> & { puzzle: Puzzle; puzzles: Puzzle[] }): JSX.Element {
  const { lab, link } = session;
  const { designs, properties }: FaultViewText = spec.text();
  const [hints, setHints] = useState(0);
  const [shown, setShown] = useState(false);
  const faults = faultsOf(link.a);
  const query = smallInstance(lab.name, overlay(puzzle.design.query, `faults=${faults.join()}`));
  const job = useJob(query, (options) =>
    runSide<L>(lab.name, "a", { settings: link.a.settings, query }, options),
  );
  const run = job.value;
  const par = puzzle.solution.length;
  const won = run !== undefined && breaks(run, puzzle) && faultsUsed(run) <= par;
  const idOf = ({ name }: Puzzle): string => `${lab.name}/${name}`;
  const linkTo = ({ name }: Puzzle): string =>
    href(lab.name, new URLSearchParams({ view: "puzzle", puzzle: name }));
  const next = puzzles[puzzles.indexOf(puzzle) + 1];
  const place = (site: string, fault: Fault | null): void =>
    void setParam(session, "faults", withFault(faults, site, fault));

  useEffect(() => {
    if (won && !shown) solvedPuzzles.value = [...new Set([...solvedPuzzles.value, idOf(puzzle)])];
  }, [won]);

  // The hints lead to the first fault of the solution that is not in place yet.
  const missing = puzzle.solution.find((injected) => !faults.includes(injected));
  const hinted = run?.trace.find(({ point }) => missing && point?.site === siteOf(missing));
  const hintTexts = [
    missing && text().kindHints[missing.split(".")[0] as Fault],
    hinted && text().placeHint({ event: sentence(spec.labels(), hinted) }),
  ];

  return (
    <>
      <Results job={job}>
        <div class="puzzle">
          <div class="card stack">
            <h2>{text().goal({ par, goal: properties[puzzle.property]?.goal ?? "" })}</h2>
            <div role="status" class="stack puzzle-status" data-solved={won}>
              {run && faultsOf(run).length > 0 && (
                <p>
                  <Prose text={outcome(run, puzzle)} />
                </p>
              )}
              {!won &&
                hintTexts.slice(0, hints).map(
                  (hint) =>
                    hint && (
                      <p key={hint} class="hint">
                        {hint}
                      </p>
                    ),
                )}
            </div>
            <div class="row">
              {won && next && (
                <a class="button primary" href={linkTo(next)}>
                  {text().nextPuzzle}
                </a>
              )}
              {!won && (
                <button
                  type="button"
                  class="button"
                  onClick={() => {
                    if (hints < hintTexts.length) return setHints(hints + 1);
                    setShown(true);
                    setParam(session, "faults", puzzle.solution.join());
                  }}
                >
                  {hints < hintTexts.length ? text().hint : text().solution}
                </button>
              )}
              <button
                type="button"
                class="button"
                disabled={faults.length === 0}
                onClick={() => setParam(session, "faults", "")}
              >
                {text().clear}
              </button>
            </div>
            <nav class="scroll puzzle-list" aria-label={text().puzzles}>
              {puzzles.map((other) => (
                <a
                  key={other.name}
                  href={linkTo(other)}
                  aria-current={other === puzzle ? "page" : undefined}
                >
                  <span>
                    <b>{designs[other.design.name]}</b>
                    <small>{`${kit().properties[other.property]} · ${text().par({ par: other.solution.length })}`}</small>
                  </span>
                  {solvedPuzzles.value.includes(idOf(other)) && (
                    <span class="badge" data-tone="good">
                      <Icon name="check" /> {text().solvedMark}
                    </span>
                  )}
                </a>
              ))}
            </nav>
          </div>
          <div class="card stack" data-side="a">
            <div class="side-head">
              <h2>{designs[puzzle.design.name]}</h2>
              <BrokenBadge />
            </div>
            {run && (
              <Diagram
                spec={spec}
                run={run}
                time={AT_THE_END}
                onFault={({ point }, fault) => place(point?.site ?? "", fault)}
              />
            )}
          </div>
        </div>
      </Results>
      <Caption>
        {run && (
          <InjectedFaults
            runs={[run]}
            labels={spec.labels()}
            onLift={(site) => place(site, null)}
          />
        )}
      </Caption>
    </>
  );
}

function breaks(run: SideRun, puzzle: Puzzle): boolean {
  return run.violations.some(({ property }) => property === puzzle.property);
}

function faultsUsed(run: SideRun): number {
  return faultsOf(run).length - run.unusedFaults.length;
}

function outcome(run: SideRun, puzzle: Puzzle): string {
  if (!breaks(run, puzzle)) return run.violations.length > 0 ? text().otherProperty : text().notYet;
  const par = puzzle.solution.length;
  return faultsUsed(run) <= par ? text().solved : text().overPar({ used: faultsUsed(run), par });
}
