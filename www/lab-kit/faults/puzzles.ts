// Every way in which the explorer breaks a design is a puzzle, and its answer is the par.

import type { Design, Fault, Lab, Property, SearchSpace } from "#core";
import { text } from "#messages/faults";
import { clock } from "../../i18n/format";
import type { CallOptions } from "../../platform/core/pool";
import { type DiagramLabels, sentence } from "../../ui/sequence/labels";
import type { AnyLab, SideRun } from "../page";
import { exploreAll } from "./search";
import { faultsOf, siteOf } from "./spec";

export interface Puzzle {
  name: string;
  design: Design;
  property: Property;
  solution: string[];
}

const PAR_MAX = "2";

export async function puzzlesOf(lab: Lab, options: CallOptions): Promise<Puzzle[]> {
  const { designs } = lab.search as SearchSpace;
  const queries = designs.map(({ query }) => query);
  const searches = await exploreAll(lab.name, queries, PAR_MAX, options);
  const puzzles = designs.flatMap((design, index) =>
    (searches[index]?.violations ?? []).map(({ property, faults }) => ({
      name: `${design.name}.${property}`,
      design,
      property,
      solution: faults,
    })),
  );
  return puzzles.filter(({ solution }) => solution.length > 0);
}

export function breaks(run: SideRun, puzzle: Puzzle): boolean {
  return run.violations.some(({ property }) => property === puzzle.property);
}

export function faultsUsed(run: SideRun): number {
  return faultsOf(run).length - run.unusedFaults.length;
}

export interface Hint {
  words: string;
  /** The id of the event that it points at. */
  event?: number;
}

/** What kind of fault the solution needs next, and then where. */
export function hintsFor<L extends AnyLab>(
  run: SideRun<L>,
  { solution }: Puzzle,
  labels: DiagramLabels<L["fact"]>,
): Hint[] {
  const placed = faultsOf(run);
  const missing = solution.find((injected) => !placed.includes(injected));
  const kind = missing ? [{ words: text().kindHints[missing.split(".")[0] as Fault] }] : [];
  const row = run.trace.find(({ point }) => missing && point?.site === siteOf(missing));
  // Any other fault changes the run, so that the solution's row may be gone or mean something else.
  if (!row || placed.some((injected) => !solution.includes(injected))) {
    return [...kind, { words: text().clearFirst }];
  }
  const where = { time: clock(row.atUs, run.endUs), event: sentence(labels, row) };
  return [...kind, { words: text().placeHint(where), event: row.id }];
}
