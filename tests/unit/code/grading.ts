// Grades code as the page does, with the real core and the real runtime, but with no sandbox.
import { readFileSync } from "node:fs";
import { exercises, type Grade, initSync } from "#core";
import { Replay } from "../../../www/screens/code/replay";
import { sit } from "../../../www/screens/code/runtime/sit";

initSync({ module: readFileSync(new URL("../../../pkg/riprova_bg.wasm", import.meta.url)) });

export async function grade(exercise: string, code: string): Promise<Grade> {
  const replay = new Replay(exercise);
  let result: Grade | null = null;
  const report = (entries) => {
    result = replay.feed(structuredClone(entries));
  };
  await sit(exercise, code, { report, lineOf: () => undefined });
  replay.free();
  if (!result) throw new Error("The transcript does not replay to a grade");
  return result;
}

/** Each check that was tried and failed, with its flaw or the property that it broke. */
export async function failures(exercise: string, code: string): Promise<Record<string, string>> {
  const { marks } = await grade(exercise, code);
  const failed = marks.filter(({ flaw, runs }) => flaw && runs > 0);
  return Object.fromEntries(
    failed.map(({ check, flaw }) => [check, flaw?.type === "broke" ? flaw.property : flaw?.type]),
  );
}

export function checksOf(exercise: string) {
  const { checks } = exercises().find(({ name }) => name === exercise);
  return checks.filter(({ level }) => level !== "finale");
}
