// From a student's work on a task to its mark. Every verdict is the core's; this only counts them.
import { LANGUAGES } from "../../i18n/language";
import { listing } from "../code/listings";
import { LEVELS, type Round } from "../course/levels";
import { assemble, exerciseOf } from "../course/listings";
import { recordKey } from "../course/progress";
import type { Verdicts } from "./marker";
import type { Task } from "./tasks";
import { codeTrial, movesTrial, type Trial, type Verdict } from "./trials";
import type { Work } from "./work";

export interface Try {
  round: Round;
  seed: number;
  moves: string[];
  trial: Trial;
}

/** One student's work on one task. */
export interface Answer {
  task: Task;
  /** What the mark rests on: the program, or each round's win. For a prediction, its first answer. */
  decisive: Trial[];
  tries: Try[];
  code?: string | undefined;
  /** `helped` is the student's browser's word, and changes no mark. */
  remark?: "starter" | "solution" | "helped" | undefined;
}

export interface Mark {
  /** `partial` is some of a level's rounds, or all of an exercise's basic checks. */
  result: "pass" | "partial" | "fail" | "none" | "pending" | "unmarked";
  /** In rounds or checks. */
  earned: number;
  total: number;
  /** Nothing is left that the student must do. A wrong prediction cannot be made again. */
  isDone: boolean;
  remark?: Answer["remark"] | Exclude<Verdict, string[]>;
}

/** Without comments, or anything that a formatter would change. */
export function essence(code: string): string {
  return code.replace(/\/\/.*|\/\*[\s\S]*?(\*\/|$)|[\s;,"'()]/g, "");
}

function copiedFrom(exercise: string, code: string): Answer["remark"] {
  const own = essence(code);
  const given = (kind: "starter" | "solution"): string[] =>
    LANGUAGES.map((language) => essence(listing(exercise, kind, language)));
  // A solved Mend level offers its whole program, which passes the exercise.
  const mended = LEVELS.flatMap(({ rounds }) => rounds)
    .filter(({ lines, listing = "" }) => lines && exerciseOf(listing) === exercise)
    .map((round) => essence(assemble(round, round.solution ?? [])));
  if ([...given("solution"), ...mended].some((solution) => own.includes(solution)))
    return "solution";
  return given("starter").includes(own) ? "starter" : undefined;
}

export function answerOf(task: Task, work: Work): Answer {
  const { name, level } = task;
  const answer: Answer = { task, decisive: [], tries: [] };
  const code = work.code[name];
  if (code) {
    return { ...answer, decisive: [codeTrial(task, code)], code, remark: copiedFrom(name, code) };
  }
  for (const round of level?.rounds ?? []) {
    const record = level && work.rounds[recordKey(level, round)];
    if (!record) continue;
    const { seed, first, wrong, won, helped } = record;
    const isPrediction = level.kind === "predict";
    for (const kept of new Set(isPrediction ? [first] : [first, ...wrong, won])) {
      if (kept === undefined) continue;
      const moves = kept.toLowerCase().match(/[^\s,]+/g) ?? [];
      const trial = movesTrial(round, moves, seed);
      answer.tries.push({ round, seed, moves, trial });
      if (isPrediction || kept === won) answer.decisive.push(trial);
    }
    if (helped) answer.remark = "helped";
  }
  return answer;
}

/** Each trial once. Those that decide a mark come before those that only show a mistake. */
export function trialsOf(answers: Answer[]): Trial[] {
  const all = [
    ...answers.flatMap(({ decisive }) => decisive),
    ...answers.flatMap(({ tries }) => tries.map(({ trial }) => trial)),
  ];
  return [...new Map(all.map((trial) => [trial.key, trial])).values()];
}

export function markOf({ task, decisive, tries, remark }: Answer, known: Verdicts): Mark {
  const { level, checks } = task;
  const total = (level?.rounds ?? checks).length;
  const nothing: Mark = { result: "none", earned: 0, total, isDone: false, remark };
  if (decisive.length + tries.length === 0) return nothing;
  const found = decisive.map(({ key }) => known[key]);
  if (found.includes(undefined)) return { ...nothing, result: "pending" };
  const judged = found.filter((verdict) => typeof verdict === "object");
  const refusals = found.filter((verdict) => typeof verdict === "string");
  const mishap = refusals.find((refusal) => refusal !== "illegal");
  if (mishap) return { ...nothing, result: "unmarked", remark: mishap };

  if (level) {
    const earned = judged.filter((failed) => failed.length === 0).length;
    return {
      result: earned === total ? "pass" : earned > 0 ? "partial" : "fail",
      earned,
      total,
      isDone: (level.kind === "predict" ? judged.length : earned) === total,
      remark: refusals[0] ?? remark,
    };
  }
  const failed = judged.flat();
  const hasBasics = !checks.some(({ name, level }) => level === "basic" && failed.includes(name));
  return {
    result: failed.length === 0 ? "pass" : hasBasics ? "partial" : "fail",
    earned: remark ? 0 : total - failed.length,
    total,
    isDone: hasBasics && !remark,
    remark,
  };
}

/** From 0 to 1, with every task weighing the same. There is none until all are marked. */
export function meanShare(marks: Mark[]): number | undefined {
  if (marks.length === 0 || marks.some(({ result }) => result === "pending")) return undefined;
  return marks.reduce((sum, { earned, total }) => sum + earned / total, 0) / marks.length;
}
