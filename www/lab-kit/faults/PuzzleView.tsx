// The reader places faults until a design breaks, with as few as the search needed.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { type Fault, smallInstance } from "#core";
import { text } from "#messages/faults";
import { text as kit } from "#messages/lab-kit";
import { useJob } from "../../platform/core/use-job";
import { href, keyword, route } from "../../platform/route";
import { stored } from "../../platform/storage";
import { BadLink, unknownValue } from "../../ui/BadLink";
import { Icon } from "../../ui/Icon";
import { Prose } from "../../ui/Prose";
import { Figures } from "../Figures";
import type { AnyLab, JudgedSide } from "../page";
import { judgeSide } from "../runs";
import { BrokenBadge } from "../Side";
import { Caption, Results } from "../SideBySide";
import { setParam } from "../session";
import { Diagram } from "./Diagram";
import { InjectedFaults } from "./InjectedFaults";
import { breaks, faultsUsed, hintsFor, type Puzzle, puzzlesOf } from "./puzzles";
import type { FaultViewProps } from "./StoryView";
import { overlay } from "./search";
import { type FaultViewText, faultsOf, figuresFor, withFault } from "./spec";

/** As `lab/design.property`. */
const solvedPuzzles = stored("puzzles", 1, (value): string[] =>
  Array.isArray(value) ? value : [],
);

export function PuzzleView<L extends AnyLab>({ session, spec }: FaultViewProps<L>): JSX.Element {
  const { lab } = session;
  const job = useJob(lab.name, (options) => puzzlesOf(lab, options));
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
  const { lab, page, link } = session;
  const { designs, properties }: FaultViewText = spec.text();
  const [hintsAsked, setHintsAsked] = useState(0);
  // A solution that was shown, or that came in the link, has none of these.
  const [placedByHand, setPlacedByHand] = useState<string[]>([]);
  const faults = faultsOf(link.a);
  const query = smallInstance(lab.name, overlay(puzzle.design.query, `faults=${faults.join()}`));
  const job = useJob(query, (options) =>
    judgeSide<L>(lab.name, "a", { settings: link.a.settings, query }, options),
  );
  const run = job.value;
  const end = useMemo(() => signal(run?.endUs ?? 0), [run]);
  const par = puzzle.solution.length;
  const won = run !== undefined && breaks(run, puzzle) && faultsUsed(run) <= par;
  const idOf = ({ name }: Puzzle): string => `${lab.name}/${name}`;
  const linkTo = ({ name }: Puzzle): string =>
    href(lab.name, new URLSearchParams({ view: "puzzle", puzzle: name }));
  const next = puzzles[puzzles.indexOf(puzzle) + 1];
  const place = (site: string, fault: Fault | null): void => {
    if (fault) setPlacedByHand([...placedByHand, `${fault}.${site}`]);
    setParam(session, "faults", withFault(faults, site, fault));
  };
  const showSolution = (): void => {
    setPlacedByHand([]);
    setParam(session, "faults", puzzle.solution.join());
  };

  const earned = won && faultsOf(run).some((injected) => placedByHand.includes(injected));
  useEffect(() => {
    if (earned) solvedPuzzles.value = [...new Set([...solvedPuzzles.value, idOf(puzzle)])];
  }, [earned]);
  const credited = earned || solvedPuzzles.value.includes(idOf(puzzle));

  const hints = run && !won ? hintsFor(run, puzzle, spec.labels()) : [];
  const given = hints.slice(0, hintsAsked);
  const hintsLeft = !run || hintsAsked < hints.length;

  return (
    <>
      <Results job={job}>
        <div class="puzzle">
          <div class="card stack">
            <h2>{text().goal({ par, goal: properties[puzzle.property]?.goal ?? "" })}</h2>
            <div role="status" class="stack puzzle-status" data-solved={won}>
              {run && faultsOf(run).length > 0 && (
                <p>
                  <Prose text={outcome(run, puzzle, credited)} />
                </p>
              )}
              {given.map(({ words }) => (
                <p key={words} class="hint">
                  {words}
                </p>
              ))}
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
                  onClick={hintsLeft ? () => setHintsAsked(hintsAsked + 1) : showSolution}
                >
                  {hintsLeft ? text().hint : text().solution}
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
          <div class="card stack diagrams" data-side="a">
            <div class="side-head">
              <h2>{designs[puzzle.design.name]}</h2>
              <BrokenBadge />
            </div>
            {run && (
              <>
                <Figures page={page} figures={figuresFor(spec, [run])} run={run} time={end} />
                <Diagram
                  page={page}
                  spec={spec}
                  run={run}
                  time={end}
                  hinted={given.at(-1)?.event}
                  onFault={({ point }, fault) => place(point?.site ?? "", fault)}
                />
              </>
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

function outcome(run: JudgedSide, puzzle: Puzzle, credited: boolean): string {
  const [used, par] = [faultsUsed(run), puzzle.solution.length];
  if (breaks(run, puzzle)) {
    if (used > par) return text().overPar({ used, par });
    return credited ? text().solved : text().shown;
  }
  if (run.violations.length > 0) return text().otherProperty;
  if (used === 0) return text().nothingStruck;
  return run.verdict.findings.length > 0 ? text().otherHarm : text().notYet;
}
