// A graded run, told as the course tells its own: without the bookkeeping that only code has.
import type { Mark } from "#core";
import { text } from "#messages/stage";
import { labelsFor } from "../../code/labels";
import { type Beat, beatsOf, type Row } from "./beats";
import type { World } from "./worlds";

export function gradedBeats(exercise: string, mark: Mark, world: World): Beat[] {
  const { trace, flaw, culprit } = mark;
  const harm = flaw?.type === "broke" ? flaw.property : flaw?.type;
  const culprits = culprit === null ? [] : [{ event: culprit, property: harm }];
  const options = { culprits, showsHeaders: exercise === "pay" };
  return beatsOf(trace, labelsFor(exercise, trace), world, options).map((beat) => ({
    ...beat,
    row: beat.row && retold(beat, beat.row, exercise),
  }));
}

function retold({ fact }: Beat, row: Row, exercise: string): Row | undefined {
  const unlessFlagged = row.flag ? row : undefined;
  switch (fact?.type) {
    case "store":
      // The handler's store is on the stage as its table of keys. The others' are not.
      return exercise === "handler" ? row : unlessFlagged;
    case "verified":
      return fact.valid ? unlessFlagged : row;
    case "pushed":
    case "publish":
      return unlessFlagged;
    case "committed":
      if (!fact.key && !fact.hasMessages) return unlessFlagged;
      return { ...row, words: text().commits(fact), weight: "plain" };
    case "threw":
      return { ...row, words: text().throws };
    default:
      return row;
  }
}
