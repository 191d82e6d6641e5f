// @vitest-environment happy-dom
import { deflateSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import * as core from "#core";
import "../course/course";

vi.mock("../../../www/platform/core/pool", () => ({
  callCore: async (name, args) => ({ ...core })[name](...args),
}));

const { LIMITS, lessonFile, minuteOf, pack, readFile, unpack } = await import(
  "../../../www/screens/lesson/lesson"
);
const { PLAN_NAMES, plan } = await import("../../../www/screens/lesson/plans");
const { levelOf, linkOf } = await import("../../../www/screens/lesson/steps");
const { questionAt, readQuestion, readRun } = await import("../../../www/screens/lesson/question");
const { suggestLimits } = await import("../../../www/screens/lesson/limits");
const { chooseLanguage, LANGUAGES } = await import("../../../www/i18n/language");

const STEP = { link: "#/course?step=jitter", minutes: 3, note: "<b>Perché?</b> 🙂\n`a`" };
const LESSON = { title: "Lezione 3/4: «retry»", steps: [STEP] };
const file = (changes) =>
  new Blob([JSON.stringify({ format: "riprova-lesson", version: 1, ...LESSON, ...changes })]);

test.each(PLAN_NAMES)("in the %s plan, students act early and write before half time", (name) => {
  const lesson = plan(name);
  const kinds = lesson.steps.map(({ link }) => levelOf(linkOf(link))?.kind);
  const firstAct = kinds.findIndex((kind) => kind && kind !== "predict");
  expect(minuteOf(lesson)).toBe({ short: 20, full: 90 }[name]);
  expect(minuteOf(lesson, firstAct)).toBeLessThan(5);
  expect(kinds).toContain("write");
  expect(minuteOf(lesson, kinds.indexOf("write"))).toBeLessThan(minuteOf(lesson) / 2);
  for (const language of LANGUAGES) {
    chooseLanguage(language);
    expect(plan(name).steps.filter(({ note }) => !note)).toEqual([]);
  }
});

test("a lesson comes back whole from its file and from its link", async () => {
  for (const lesson of [LESSON, plan("full")]) {
    expect(await readFile(lessonFile(lesson))).toEqual(lesson);
    expect(await unpack(`${await pack(lesson)}).`)).toEqual(lesson);
  }
  expect(lessonFile(LESSON).name).toBe("Lezione-3-4-retry.lesson.json");
});

test("the largest lesson fits a file, and is not offered as a link", async () => {
  const noise = () => String.fromCharCode(0x4e00 + Math.floor(Math.random() * 20_000));
  const steps = Array.from({ length: LIMITS.steps }, () => ({
    link: "#/".padEnd(LIMITS.stepLinkChars, "a"),
    minutes: LIMITS.minutes,
    note: Array.from({ length: LIMITS.noteChars }, noise).join(""),
  }));
  expect(await readFile(lessonFile({ title: "", steps }))).toEqual({ title: "", steps });
  expect(await pack({ title: "", steps })).toBeUndefined();
});

test("a bad file is refused with its cause", async () => {
  for (const [bad, refusal] of [
    [new Blob(["name,mark"]), { type: "foreign" }],
    [new Blob(["null"]), { type: "foreign" }],
    [file({ format: "riprova-homework" }), { type: "foreign" }],
    [file({}).slice(0, 60), { type: "damaged" }],
    [file({ steps: {} }), { type: "damaged" }],
    [file({ version: undefined }), { type: "damaged" }],
    [file({ version: 2 }), { type: "newer" }],
    [file({ steps: Array(LIMITS.steps + 1).fill(STEP) }), { type: "oversized" }],
    [file({ padding: " ".repeat(LIMITS.bytes) }), { type: "oversized" }],
    [file({ steps: [STEP, null] }), { type: "step", number: 2 }],
    [file({ steps: [{ ...STEP, minutes: -1 }] }), { type: "step", number: 1 }],
  ]) {
    expect(await readFile(bad)).toEqual(refusal);
  }
});

test("a link that is cut, altered or swollen is refused", async () => {
  const packed = await pack(LESSON);
  const altered = `${packed.slice(0, 40)}${packed[40] === "A" ? "B" : "A"}${packed.slice(41)}`;
  for (const bad of ["", packed.slice(0, -8), altered]) {
    expect(await unpack(bad)).toEqual({ type: "damaged" });
  }
  const swollen = deflateSync(" ".repeat(LIMITS.bytes + 1)).toString("base64url");
  for (const bad of [swollen, "A".repeat(LIMITS.packedChars + 1)]) {
    expect(await unpack(bad)).toEqual({ type: "oversized" });
  }
});

const question = (names) => questionAt({ screen: "question", query: new URLSearchParams(names) });
const figures = (lab, query) => core.report(lab, query).summary;

test.each([
  "payments?seed=3&payments=20",
  "payments?view=story&faults=lose.response.1.1",
  "herd?seed=5",
  "layers",
  "contention",
  "http",
  "schedule",
  "queue",
  "webhook?preset=duplicates",
  "checkout?seed=9",
])("a comparison on %s agrees with the lab's own figures", async (run) => {
  const { lab, link } = readRun(new URLSearchParams({ run })).session;
  const [a, b] = [link.a, link.b].map(({ query }) => figures(lab.name, query));
  for (const figure of lab.metrics) {
    const expected = a[figure] === b[figure] ? "same" : a[figure] > b[figure] ? "a" : "b";
    expect(await question({ run, figure }).answer(), figure).toEqual([expected]);
  }
});

test("a range holds its start, and takes the class's seed", async () => {
  const { doubleCharged: count } = figures(
    "payments",
    core.resolve("payments", "seed=7", false).a.query,
  );
  const answer = (limits) =>
    question({ run: "payments", seed: 7, figure: "doubleCharged", limits }).answer();
  expect(await answer(`${count} ${count + 1}`)).toEqual([`from-${count}`]);
  expect(await answer(`${count + 1}`)).toEqual(["from-0"]);
  expect(await answer(`1 ${count}`)).toEqual([`from-${count}`]);
});

test("every value that meets a goal is right", async () => {
  const names = { run: "payments?view=story&faults=lose.response.1.1", figure: "charges" };
  const keys = question({ ...names, goal: "max 1", vary: "key", values: "none stable" });
  expect(await keys.answer()).toEqual(["stable"]);
  const waits = question({ ...names, side: "b", goal: "min 1", vary: "base-ms", values: "10 020" });
  expect(await waits.answer()).toEqual(["10", "20"]);
});

test("a bad question is refused by the name at fault", () => {
  const goal = { goal: "min 1", vary: "attempts", values: "1 2" };
  for (const [name, changes] of [
    ["lab", { run: "course" }],
    ["view", { run: "herd?view=seeds" }],
    ["figure", { figure: "luck" }],
    ["side", { side: "c" }],
    ["ask", { ask: "?".repeat(201) }],
    ["limits", { limits: "5 5" }],
    ["limits", { limits: "1,5" }],
    ["goal", { ...goal, goal: "lots" }],
    ["vary", { ...goal, vary: "faults" }],
    ["values", { ...goal, values: "2 02" }],
  ]) {
    expect(
      readQuestion(new URLSearchParams({ run: "herd", figure: "served", ...changes })).name,
    ).toBe(name);
  }
});

test("no place among suggested ranges is the likely answer, and none is impossible", () => {
  let state = 1;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  for (const [value, scale, ceiling] of [
    [101, 200, 200],
    [23, 23, 100],
    [872, 872, undefined],
  ]) {
    const places = [0, 0, 0, 0];
    for (let draw = 0; draw < 400; draw++) {
      const limits = suggestLimits(value, scale, ceiling, random);
      expect(limits[2]).toBeLessThanOrEqual(ceiling ?? Number.POSITIVE_INFINITY);
      places[limits.filter((limit) => limit <= value).length]++;
    }
    expect(Math.max(...places)).toBeLessThan(130);
  }
});
