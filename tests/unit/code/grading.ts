// Grades code as the page does, with the real core and the real runtime, but with no sandbox.
import { readFileSync } from "node:fs";
import { exercises, type Grade, initSync, type Scope } from "#core";
import { Replay } from "../../../www/screens/code/replay";
import { runExercise } from "../../../www/screens/code/runtime/run";

initSync({ module: readFileSync("pkg/riprova_bg.wasm") });

// Graded code drops promises, and the sandbox's worker ignores that too.
process.on("unhandledRejection", () => {});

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

/** Each check that was tried and failed, with its reason. */
export async function failures(exercise: string, code: string, scope?: Scope) {
  const { marks } = await grade(exercise, code, scope);
  const failed = marks.filter(({ flaw, runs }) => flaw && runs > 0);
  return Object.fromEntries(failed.map((mark) => [mark.check, reason(mark)]));
}

/** These take a hundred runs each, where most checks take a few. */
const LONG_CHECKS = ["charged-once", "backoff", "jitter", "thirty-percent", "overlap"];

/** As quickly as it can be told: with no replay, the short checks first, and up to one failure. */
export async function passes(exercise: string, code: string): Promise<boolean> {
  const names = checksOf(exercise).map(({ name }) => name);
  for (const isLong of [false, true]) {
    const checks = names.filter((name) => LONG_CHECKS.includes(name) === isLong);
    const { marks } = await runExercise(
      { exercise, code, scope: { checks, untilFailure: true } },
      () => {},
    );
    if (marks.some(({ flaw }) => flaw)) return false;
  }
  return true;
}

export function checksOf(exercise: string) {
  const { checks } = exercises().find(({ name }) => name === exercise);
  return checks.filter(({ level }) => level !== "finale");
}
