import { describe, expect, test } from "vitest";
import { exercises, report } from "#core";
import en from "../../../content/messages/en/exercises.json";
import { BUGS } from "./bugs";
import { checksOf, failures, grade } from "./grading";
import { EXERCISES, edited, listing, submission } from "./programs";
import { TEXTBOOK } from "./textbook";

test("each exercise of the core has a folder, and words for each check", () => {
  expect(
    exercises()
      .map(({ name }) => name)
      .sort(),
  ).toEqual(EXERCISES);
  for (const { name, checks } of exercises()) {
    const worded = Object.keys({ ...en.clientChecks, ...en.exercises[name].checks });
    expect(worded).toEqual(expect.arrayContaining(checks.map((check) => check.name)));
  }
});

describe.each(EXERCISES)("%s", (exercise) => {
  const checks = checksOf(exercise);

  test.each(["", ".it"])(
    "solution%s.js passes, and its starter has work left",
    async (language) => {
      const { marks } = await grade(exercise, listing(exercise, `solution${language}`));
      expect(marks.filter(({ flaw, cutShort }) => flaw || cutShort)).toEqual([]);
      const starter = listing(exercise, `starter${language}`);
      expect(Object.keys(await failures(exercise, starter, { untilFailure: true }))).toEqual([
        checks[1].name,
      ]);
    },
  );

  test("the textbook recipe passes every basic check, and under half of the others", async () => {
    const failed = await failures(exercise, TEXTBOOK[exercise]);
    const levelsOf = (fails) =>
      checks.filter(({ name }) => name in failed === fails).map(({ level }) => level);
    expect(new Set(levelsOf(true))).toEqual(new Set(["production"]));
    const passed = levelsOf(false).filter((level) => level === "production");
    expect(passed.length).toBeLessThan(levelsOf(true).length);
  });

  test.each(BUGS[exercise])("code that %s fails %s", async (_, found, code) => {
    const [check, reason] = found.split(": ");
    expect(await failures(exercise, code, { checks: [check] })).toEqual({ [check]: reason });
  });

  test("every check finds some bug", () => {
    expect([...new Set(BUGS[exercise].map(([, found]) => found.split(":")[0]))]).toEqual(
      checks.map(({ name }) => name),
    );
  });
});

async function mark(exercise, code, name) {
  return (await grade(exercise, code, { checks: [name] })).marks.at(-1);
}

test("a scope grades the first check and those that it names, and refuses an unknown one", async () => {
  const { marks } = await grade("handler", TEXTBOOK.handler, { checks: ["crash"] });
  expect(marks.map(({ check }) => check)).toEqual(["charges", "crash"]);
  await expect(grade("handler", "", { checks: ["crush"] })).rejects.toThrow(/crush/);
});

test("a failed search shows a run with one fault, and points at the second charge", async () => {
  const { trace, culprit } = await mark("pay", listing("pay", "starter"), "charged-once");
  expect(trace.flatMap(({ point }) => point?.fault ?? [])).toHaveLength(1);
  const charges = trace.filter(({ fact }) => fact?.fact.type === "charged");
  expect(charges.map(({ id }) => id === culprit)).toEqual([false, true]);
});

test("a search with too many placements says that it was cut short", async () => {
  const wordy = edited(submission("checkout/right/intent"), [
    "await sendEmail();",
    "for (let n = 0; n < 60; n++) await db.set(key, cart); await sendEmail();",
  ]);
  expect(await mark("checkout", wordy, "crash-and-retry")).toMatchObject({
    cutShort: true,
    flaw: null,
  });
});

test("the mean waits are the formula's", async () => {
  const { evidence } = await mark("retry", TEXTBOOK.retry, "backoff");
  expect(evidence.waits).toHaveLength(4);
  for (const [retry, { meanUs }] of evidence.waits.entries()) {
    expect(Math.abs(meanUs / 1000 - (300 * 2 ** retry + 150))).toBeLessThan(1);
  }
});

test("a herd of copies without jitter is the herd lab's own, to the request", async () => {
  const code = edited(TEXTBOOK.retry, ["300 * Math.random()", "0"]);
  const { evidence } = await mark("retry", code, "herd");
  expect(evidence.report.summary).toEqual(report("herd", "backoff=exponential").summary);
});

test("in a herd, each copy draws jitter of its own", async () => {
  const { evidence } = await mark("retry", TEXTBOOK.retry, "herd");
  expect(evidence.report.summary).toMatchObject({ clients: 200, served: 200 });
});

test("about 30% of attempts at paying fail", async () => {
  const { summary } = (await mark("pay", TEXTBOOK.pay, "thirty-percent")).evidence;
  expect(summary.doubleCharged).toBe(0);
  // Three standard errors, for some 143 attempts.
  expect(Math.abs(1 - summary.confirmed / summary.attempts - 0.3)).toBeLessThan(0.115);
});
