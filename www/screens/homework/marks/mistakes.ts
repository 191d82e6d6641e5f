// What the class got wrong, most common first.
import { greatest, group } from "d3-array";
import reteach from "../../../../content/reteach.json";
import { href, withChanges } from "../../../platform/route";
import type { Level } from "../../course/levels";
import { levelNamed } from "../../course/levels";
import { levelLink, levelQuery } from "../../course/path";
import type { Verdicts } from "../marker";
import type { Answer, Try } from "../marking";

export interface Mistake {
  /** The check that failed first, or the outcome that missed the goal. */
  cause: string;
  students: number;
  /** One of those who made it, and in a level the try that most of them made. */
  answer: Answer;
  tried?: Try | undefined;
}

type Slip = Omit<Mistake, "students">;

/** One mistake in code often fails several checks, so only the first counts. */
function slipsOf(answer: Answer, known: Verdicts): Slip[] {
  const { task, decisive, tries, code, remark } = answer;
  if (code && remark) return [];
  const runs = code
    ? decisive.map((trial) => ({ trial, tried: undefined }))
    : tries.map((tried) => ({ trial: tried.trial, tried }));
  const causeOf = (key: string): string | undefined => {
    const verdict = known[key];
    return typeof verdict === "object" ? verdict[0] : undefined;
  };
  return runs.flatMap(({ trial, tried }) => {
    const cause = causeOf(trial.key);
    // Sliding past wrong values on the way to a right one is how a Tune round is played.
    const isSearch =
      task.level?.kind === "tune" &&
      tries.some((other) => other.round === tried?.round && known[other.trial.key]?.length === 0);
    if (cause === undefined || isSearch) return [];
    // A prediction has the same outcome whatever was answered.
    return { cause: task.level?.kind === "predict" ? String(tried?.moves) : cause, answer, tried };
  });
}

export function commonMistakes(answers: Answer[], known: Verdicts): Mistake[] {
  const slips = answers.flatMap((answer) => slipsOf(answer, known));
  const kinds = group(
    slips,
    ({ answer, tried, cause }) => `${answer.task.name} ${tried?.round.name} ${cause}`,
  );
  const mistakes = [...kinds.values()].map((alike) => {
    const byMoves = group(alike, ({ tried }) => String(tried?.moves));
    const typical = greatest(byMoves.values(), ({ length }) => length)?.[0] as Slip;
    return { ...typical, students: new Set(alike.map(({ answer }) => answer)).size };
  });
  return mistakes.sort((a, b) => b.students - a.students);
}

export function replayLink(level: Level, { round, seed, moves }: Try): string {
  const query = withChanges(levelQuery(level, round), { seed: String(seed), moves: moves.join() });
  return href("course", query);
}

/** A wrong try is replayed. A failed check leads to its level or, without one, to the failing code. */
export function reteachLink({ answer: { task, code = "" }, tried, cause }: Mistake): string {
  if (task.level && tried) return replayLink(task.level, tried);
  const lessons: Record<string, Record<string, string[]>> = reteach;
  const [name = ""] =
    Object.entries(lessons[task.name] ?? {}).find(([, checks]) => checks.includes(cause)) ?? [];
  const level = levelNamed(name);
  return level
    ? levelLink(level)
    : href("code", new URLSearchParams({ exercise: task.name, code }));
}
