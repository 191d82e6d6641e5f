// Grades code as the page does, with the real core and the real runtime, but with no sandbox.
import { setMaxListeners } from "node:events";
import { readFileSync } from "node:fs";
import { exercises, type Grade, initSync, type Scope } from "#core";
import { Replay } from "../../../www/screens/code/replay";
import { runExercise } from "../../../www/screens/code/runtime/run";

initSync({ module: readFileSync("pkg/riprova_bg.wasm") });

// Graded code drops promises, and the sandbox's worker ignores that too.
process.on("unhandledRejection", () => {});
// The runtime has many listeners on one port, on purpose.
setMaxListeners(100);

export async function grade(exercise: string, code: string, scope?: Scope): Promise<Grade> {
  const submission = { exercise, code, scope };
  const replay = new Replay(submission);
  let result: Grade | null = null;
  await runExercise(submission, (entries) => {
    result = replay.feed(entries);
  });
  replay.free();
  if (!result) throw new Error("The transcript does not replay to a grade");
  return result;
}

/** A mark's flaw or broken property, and the clue if it has one: `charged-at-most-once no-key`. */
export function reason({ flaw, clue }): string {
  return [flaw.property ?? flaw.obstacle?.type ?? flaw.type, clue?.type].filter(Boolean).join(" ");
}

/** Each check that was tried and failed, with its reason. Only `grade` pays for the replay. */
export async function failures(exercise: string, code: string, scope?: Scope) {
  const { marks } = await runExercise({ exercise, code, scope }, () => {});
  const failed = marks.filter(({ flaw, runs }) => flaw && runs > 0);
  return Object.fromEntries(failed.map((mark) => [mark.check, reason(mark)]));
}

/** These take about a hundred runs each, where most checks take a few. */
const LONG_CHECKS = [
  ...["charged-once", "backoff", "jitter", "thirty-percent"],
  ...["overlap", "overlapping-events", "busy-crash", "long-history"],
];

/** A check that the code fails, if any, found as quickly as can be: `likely` first, the long last. */
export async function failedCheck(exercise: string, code: string, likely: string[] = []) {
  const turn = (name) => (likely.includes(name) ? 0 : LONG_CHECKS.includes(name) ? 2 : 1);
  const names = checksOf(exercise).map(({ name }) => name);
  for (const now of [0, 1, 2]) {
    const scope = { checks: names.filter((name) => turn(name) === now), untilFailure: true };
    const [failed] = Object.keys(await failures(exercise, code, scope));
    if (failed) return failed;
  }
}

export async function passes(exercise: string, code: string): Promise<boolean> {
  return !(await failedCheck(exercise, code));
}

export function checksOf(exercise: string) {
  const { checks } = exercises().find(({ name }) => name === exercise);
  return checks.filter(({ level }) => level !== "finale");
}
