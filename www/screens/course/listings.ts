// The code that levels show: the files of `content/listings`, with their `// @` marks read off.
import type { Submission } from "../code/runtime/transcript";
import type { Round } from "./levels";

const FILES = import.meta.glob<string>("../../../content/listings/*/*.js", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** The move for a slot that is left empty. */
export const EMPTY = "none";

export type ListingLine =
  /** `marks` name the events during which it runs. */
  | { type: "code"; code: string; marks: string[] }
  /** A place between two lines, by the name of its fault site. */
  | { type: "gap"; site: string }
  | { type: "slot"; indent: string; index: number };

const source = (listing: string): string => FILES[`../../../content/listings/${listing}.js`] ?? "";

/** A listing's folder is named after the exercise that can grade it. */
export function exerciseOf(listing: string): string {
  return listing.slice(0, listing.indexOf("/"));
}

export function linesOf(listing: string): ListingLine[] {
  let slots = 0;
  return source(listing)
    .trimEnd()
    .split(/\r?\n/)
    .map((line): ListingLine => {
      const [code = "", comment = ""] = line.split("// @");
      const marks = comment.split(" ");
      if (marks[0] === "gap") return { type: "gap", site: marks[1] ?? "" };
      if (marks[0] === "slot") return { type: "slot", indent: code, index: slots++ };
      return { type: "code", code: code.trimEnd(), marks };
    });
}

/** A whole program for the code lab. The listing comes first, so that its lines keep their numbers. */
export function programOf(listing: string, slots: string[] = []): string {
  const shown = linesOf(listing).flatMap((line) => {
    if (line.type === "gap") return [];
    return line.type === "code" ? line.code : (line.indent + (slots[line.index] ?? "")).trimEnd();
  });
  return [...shown, "", source(`${exerciseOf(listing)}/helpers`)].join("\n");
}

/** A move for every slot of a Mend round. */
export function filled({ solution = [] }: Round, placed: string[]): string[] {
  return solution.map((_, index) => placed[index] ?? EMPTY);
}

/** The program that a Mend round's moves make. */
export function assemble({ listing = "", lines = {} }: Round, moves: string[]): string {
  return programOf(
    listing,
    moves.map((name) => lines[name] ?? ""),
  );
}

/** What the grader is given to judge a Mend round's moves. */
export function mendSubmission(round: Round, moves: string[]): Submission {
  const trap = round.traps?.[filled(round, moves).join()];
  const scope = { checks: (trap ? [trap] : round.checks) ?? null, untilFailure: true };
  return { exercise: exerciseOf(round.listing ?? ""), code: assemble(round, moves), scope };
}

/** The first of a Mend round's moves that no learner could have made. */
export function illegalLine(
  { listing = "", lines = {} }: Round,
  moves: string[],
): string | undefined {
  const slots = linesOf(listing).filter(({ type }) => type === "slot").length;
  return moves.find(
    (name, index) =>
      index >= slots ||
      (name !== EMPTY && (!Object.hasOwn(lines, name) || moves.indexOf(name) < index)),
  );
}
