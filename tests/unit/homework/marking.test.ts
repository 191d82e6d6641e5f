// @vitest-environment happy-dom
import "./homework";
import { readFileSync } from "node:fs";
import { beforeEach, expect, test, vi } from "vitest";
import reteach from "../../../content/reteach.json";
import { listing } from "../../../www/screens/code/listings";
import { levelNamed } from "../../../www/screens/course/levels";
import { assemble } from "../../../www/screens/course/listings";
import { startMarking, verdicts } from "../../../www/screens/homework/marker";
import { answerOf, markOf, meanShare, trialsOf } from "../../../www/screens/homework/marking";
import { withCopies } from "../../../www/screens/homework/marks/copies";
import { commonMistakes, reteachLink } from "../../../www/screens/homework/marks/mistakes";
import { allTasks, tasksNamed } from "../../../www/screens/homework/tasks";
import { readWork } from "../../../www/screens/homework/work";

const answer = (name, work) => answerOf(tasksNamed([name])[0], readWork(work));
const handler = (code) => answer("handler", { code: { handler: code } });
const crash = (record) => answer("crash", { rounds: { "crash/crash": record } });
const [EARLY, RIGHT] = ["crash.before-charge.1.1", "crash.after-charge.1.1"];

async function judged(trials) {
  const stop = startMarking(trials);
  await vi.waitUntil(() => trials.every(({ key }) => verdicts.value[key]), {
    timeout: 60_000,
    interval: 5,
  });
  stop();
  return verdicts.value;
}
const marked = async (one) => markOf(one, await judged(trialsOf([one])));

beforeEach(() => {
  verdicts.value = {};
});

test("students with the same program are named, unless it was given to them", () => {
  const starter = listing("handler", "starter", "en");
  const codes = {
    anna: "function handlePayment() { return 1; }",
    bruno: "// Mine\nfunction handlePayment()\n{\n  return 1\n}",
    carla: "function handlePayment() { return 2; }",
    dario: starter,
    elena: starter,
  };
  const authors = Object.entries(codes).map(([label, code]) => ({
    label,
    answers: [handler(code), crash({ won: RIGHT })],
  }));
  const named = withCopies(authors).map(({ copies }) => copies.flatMap(({ labels }) => labels));
  expect(named).toEqual([["bruno"], ["anna"], [], [], []]);
});

test("a win counts only if the core agrees", async () => {
  expect(await marked(crash({ first: EARLY, won: RIGHT }))).toMatchObject({
    result: "pass",
    earned: 1,
  });
  expect(await marked(crash({ won: EARLY }))).toMatchObject({ result: "fail", earned: 0 });
  expect(await marked(crash({ helped: true }))).toMatchObject({ result: "none" });
  for (const won of ["crash.nowhere.1.1", `${RIGHT},${RIGHT}`, ""]) {
    expect(await marked(crash({ won }))).toMatchObject({ earned: 0, remark: "illegal" });
  }
});

test("a prediction is marked on its first answer", async () => {
  const rounds = {
    "safe-to-repeat/put": { first: "safe" },
    "safe-to-repeat/post": { first: "safe", won: "key" },
    "safe-to-repeat/patch-add": { first: "watch" },
  };
  expect(await marked(answer("safe-to-repeat", { rounds }))).toMatchObject({
    result: "partial",
    earned: 1,
    isDone: false,
  });
});

test("a starter or a model solution earns nothing, however it is laid out", () => {
  const read = (name) => readFileSync(`exercises/handler/${name}.js`, "utf8");
  const disguised = `/* mine */${read("solution").replaceAll('"', "'").replaceAll(";\n", "\r\n\t")}`;
  expect(handler(read("starter") + disguised).remark).toBe("solution");
  expect(handler(`${read("starter.it")}// boh`).remark).toBe("starter");
  expect(handler(`${read("starter")}run();`).remark).toBeUndefined();
  const [mend] = levelNamed("which-key").rounds;
  expect(handler(assemble(mend, mend.solution)).remark).toBe("solution");
  const copy = handler(disguised);
  expect(markOf(copy, { [copy.decisive[0].key]: [] })).toMatchObject({ earned: 0, isDone: false });
});

test("an exercise's mark is its share of checks, and there is no score until all are in", () => {
  const one = handler("mine();");
  const mark = (verdict) => markOf(one, { [one.decisive[0].key]: verdict });
  const total = one.task.checks.length;
  expect(mark(["crash"])).toMatchObject({ result: "partial", earned: total - 1, isDone: true });
  expect(mark(["replay"])).toMatchObject({ result: "fail", isDone: false });
  expect(meanShare([mark([]), mark("stalled")])).toBe(0.5);
  expect(meanShare([mark([]), mark(undefined)])).toBeUndefined();
});

test("identical programs are one trial", () => {
  expect(trialsOf(["a();\n", "a();\r\n", "b();"].map(handler))).toHaveLength(2);
});

test("a mistake counts once for each student, and its link replays it", async () => {
  const late = "crash.before-reply.1.1";
  const answers = [
    { first: late, wrong: [late, EARLY] },
    { first: EARLY, wrong: [EARLY] },
    { won: RIGHT },
  ].map(crash);
  const mistakes = commonMistakes(answers, await judged(trialsOf(answers)));
  expect(mistakes.map(({ cause, students }) => [cause, students])).toEqual([
    ["early", 2],
    ["late", 1],
  ]);
  expect(reteachLink(mistakes[0])).toBe(`#/course?step=crash&seed=1&moves=${EARLY}`);
});

test("tasks have distinct names, and every check that is retaught exists, as does its level", () => {
  expect(new Set(allTasks().map(({ name }) => name)).size).toBe(allTasks().length);
  for (const [exercise, levels] of Object.entries(reteach)) {
    const checks = tasksNamed([exercise])[0].checks.map(({ name }) => name);
    expect(checks).toEqual(expect.arrayContaining(Object.values(levels).flat()));
    expect(Object.keys(levels).filter((name) => !levelNamed(name))).toEqual([]);
  }
});

test("a program that stalls beside another gets a second run alone", async () => {
  const victim = {
    key: "victim",
    run: vi.fn().mockResolvedValueOnce("stalled").mockResolvedValue([]),
  };
  const culprit = { key: "culprit", run: vi.fn().mockResolvedValue("stalled") };
  expect(await judged([victim, culprit])).toEqual({ victim: [], culprit: "stalled" });
  await judged([victim, culprit]);
  expect(culprit.run).toHaveBeenCalledTimes(2);
});

const endless = (key, isSuspect) => ({
  key,
  run: vi.fn((_, onSuspect) => new Promise(() => onSuspect(isSuspect))),
});

test("no trial starts beside a suspect, until that one seems to hang", async () => {
  vi.useFakeTimers();
  const next = endless("next", false);
  const stop = startMarking([endless("first", true), next]);
  await vi.advanceTimersByTimeAsync(1_000);
  expect(next.run).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(3_000);
  expect(next.run).toHaveBeenCalled();
  stop();
  vi.useRealTimers();
});

/** The tab dies during two endless trials: marking starts again, without having been stopped. */
test.each([
  ["the suspect is blamed", true, undefined, { a: [], b: "crashed" }],
  ["with no clue, both wait to be asked for", false, undefined, { a: "crashed", b: "crashed" }],
  ["a plain reload blames nobody", true, "pagehide", { a: [], b: [] }],
])("after the tab closes, %s", async (_, isSuspect, event, expected) => {
  const stop = startMarking([endless("a", false), endless("b", isSuspect)]);
  if (event) dispatchEvent(new Event(event));
  expect(await judged(["a", "b"].map((key) => ({ key, run: async () => [] })))).toEqual(expected);
  stop();
});
