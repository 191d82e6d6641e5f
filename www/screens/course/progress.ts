// What the learner has done in each round, and what that makes of each level.
import { stored } from "../../platform/storage";
import type { Level, Round } from "./levels";

const WRONG_MAX = 20;

/** Moves are kept as a link writes them, so that the core can replay them. */
export interface RoundRecord {
  seed: number;
  /** The first try that was played to its end. */
  first?: string | undefined;
  /** The tries that missed the goal, up to the first that met it. */
  wrong: string[];
  won?: string | undefined;
  /** A hint or the answer was seen before the round was done. */
  helped: boolean;
}

export interface Progress {
  /** By `LEVEL/ROUND`. */
  rounds: Record<string, RoundRecord>;
  /** From format 1, which had one question a level: whether its first answer was right. */
  quizzes: Record<string, boolean>;
}

export const NO_PROGRESS: Progress = { rounds: {}, quizzes: {} };

const isText = (value: unknown): value is string => typeof value === "string";

function mapValues<T>(group: unknown, read: (value: unknown) => T): Record<string, T> {
  const entries = Object.entries(typeof group === "object" ? (group ?? {}) : {});
  return Object.fromEntries(entries.map(([key, value]) => [key, read(value)]));
}

function readRecord(value: unknown): RoundRecord {
  const { seed, first, wrong, won, helped } = Object(value);
  return {
    seed: Number.isInteger(seed) ? seed : 1,
    first: isText(first) ? first : undefined,
    wrong: Array.isArray(wrong) ? wrong.filter(isText).slice(0, WRONG_MAX) : [],
    won: isText(won) ? won : undefined,
    helped: helped === true,
  };
}

export const PROGRESS_VERSION = 2;

export function readProgress(value: unknown, version: number): Progress {
  const { rounds, quizzes } = version === 1 ? { quizzes: value, rounds: {} } : Object(value);
  return { rounds: mapValues(rounds, readRecord), quizzes: mapValues(quizzes, Boolean) };
}

export const progress = stored("course", PROGRESS_VERSION, readProgress);

export function recordKey(level: Level, round: Round): string {
  return `${level.name}/${round.name}`;
}

/** A prediction is done once it is answered, since the run then shows the answer. */
export function isRoundDone(level: Level, round: Round, { rounds } = progress.value): boolean {
  const record = rounds[recordKey(level, round)];
  return (level.kind === "predict" ? record?.first : record?.won) !== undefined;
}

/** Nothing changes a round's record once it is done. */
function update(
  level: Level,
  round: Round,
  seed: number,
  change: (record: RoundRecord) => Partial<RoundRecord>,
): void {
  const before = progress.peek();
  if (isRoundDone(level, round, before)) return;
  const key = recordKey(level, round);
  const record = before.rounds[key] ?? { seed, wrong: [], helped: false };
  const changed = { ...record, seed, ...change(record) };
  progress.value = { ...before, rounds: { ...before.rounds, [key]: changed } };
}

export function recordTry(
  level: Level,
  round: Round,
  seed: number,
  moves: string,
  met: boolean,
): void {
  update(level, round, seed, ({ first = moves, wrong }) =>
    met
      ? { first, won: moves }
      : { first, wrong: [...new Set([...wrong, moves])].slice(0, WRONG_MAX) },
  );
}

export function recordHelp(level: Level, round: Round, seed: number): void {
  update(level, round, seed, () => ({ helped: true }));
}

/** After this many wrong tries, a win may be mere elimination. Sliders and editors are for trying. */
function triesOfLuck({ kind }: Level, { controls = {} }: Round): number {
  if (kind === "tune" || kind === "write") return Number.POSITIVE_INFINITY;
  const [choices] = Object.values(controls);
  return Math.min(3, choices ? choices.length - 1 : 3);
}

/** All but the first two are done. `missed` is a wrong prediction. */
export type Standing = "new" | "started" | "missed" | "helped" | "by-trial" | "unaided";

export function standingOf(level: Level, known = progress.value): Standing {
  const records = level.rounds.map((round) => known.rounds[recordKey(level, round)]);
  if (level.rounds.every((round) => isRoundDone(level, round, known))) {
    if (records.some((record) => record?.won === undefined)) return "missed";
    if (records.some((record) => record?.helped)) return "helped";
    const isByTrial = level.rounds.some(
      (round, index) => (records[index]?.wrong.length ?? 0) >= triesOfLuck(level, round),
    );
    return isByTrial ? "by-trial" : "unaided";
  }
  const quiz = known.quizzes[level.name];
  if (quiz !== undefined) return quiz ? "unaided" : "missed";
  return records.some(Boolean) ? "started" : "new";
}

export function wrongTries(level: Level, { rounds } = progress.value): number {
  return level.rounds.reduce(
    (sum, round) => sum + (rounds[recordKey(level, round)]?.wrong.length ?? 0),
    0,
  );
}

export function isDone(level: Level): boolean {
  return !["new", "started"].includes(standingOf(level));
}
