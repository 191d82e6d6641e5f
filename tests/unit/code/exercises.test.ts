import { describe, expect, test } from "vitest";
import { report } from "#core";
import { LISTINGS } from "../../../www/screens/code/listings";
import * as clients from "./client-solutions";
import { checksOf, failures, grade } from "./grading";
import { mutate } from "./mutate";
import * as servers from "./server-solutions";

const LANGUAGES = { English: (english) => english, Italian: (_, italian) => italian };

describe.each(Object.entries({ ...clients, ...servers }))(
  "%s",
  (exercise, { right, textbook, wrong }) => {
    test.each(Object.entries(LANGUAGES))(
      "in %s, the solution passes and the starter has work left",
      async (_, t) => {
        expect(await failures(exercise, LISTINGS[exercise].solution(t))).toEqual({});
        const left = Object.keys(await failures(exercise, LISTINGS[exercise].starter(t)));
        expect(left.length).toBeGreaterThan(1);
        expect(left).not.toContain(checksOf(exercise)[0].name);
      },
    );

    test.each(Object.entries(right))("passes %s", async (_, code) => {
      expect(await failures(exercise, code)).toEqual({});
    });

    test("the textbook recipe passes every basic check and no other", async () => {
      const [code, expected] = textbook;
      expect(await failures(exercise, code)).toEqual(expected);
      const production = checksOf(exercise).filter(({ level }) => level === "production");
      expect(Object.keys(expected)).toEqual(production.map(({ name }) => name));
    });

    test.each(wrong)("%s finds %s", async (check, flaw, code) => {
      expect(await failures(exercise, code)).toMatchObject({ [check]: flaw });
    });

    test("every check has a wrong solution", () => {
      expect([...new Set(wrong.map(([check]) => check))]).toEqual(
        checksOf(exercise).map(({ name }) => name),
      );
    });
  },
);

async function mark(exercise, code, name) {
  return (await grade(exercise, code)).marks.find(({ check }) => check === name);
}

test("a failed search shows a run with one fault, and points at the second charge", async () => {
  const { trace, culprit } = await mark("handler", servers.handler.textbook[0], "overlap");
  expect(trace.flatMap(({ point }) => point?.fault ?? [])).toEqual(["duplicate"]);
  const charges = trace.filter(({ fact }) => fact?.fact.type === "charged");
  expect(charges.map(({ id }) => id === culprit)).toEqual([false, true]);
});

test("a search with too many placements says that it was cut short", async () => {
  const solution = LISTINGS.checkout.solution(LANGUAGES.English);
  expect(await mark("checkout", solution, "crash-and-leave")).toMatchObject({ cutShort: false });
  const wordy = mutate(solution, [
    "return { id };",
    "for (let n = 0; n < 15; n++) await db.set('log', { paid: true });",
  ]);
  expect(await mark("checkout", wordy, "crash-and-leave")).toMatchObject({
    cutShort: true,
    runs: 500,
    flaw: null,
  });
});

test("the mean waits are the formula's", async () => {
  const { evidence } = await mark("retry", clients.retry.textbook[0], "backoff");
  expect(evidence.waits).toHaveLength(4);
  for (const [retry, { meanUs }] of evidence.waits.entries()) {
    expect(Math.abs(meanUs / 1000 - (300 * 2 ** retry + 150))).toBeLessThan(3);
  }
});

test("a herd of copies without jitter is the herd lab's own, to the request", async () => {
  const code = mutate(clients.retry.textbook[0], ["300 * Math.random()", "0"]);
  const { evidence } = await mark("retry", code, "herd");
  expect(evidence.report.summary).toEqual(report("herd", "backoff=exponential").summary);
});

test("in a herd, each copy draws jitter of its own", async () => {
  const { evidence } = await mark("retry", clients.retry.textbook[0], "herd");
  expect(evidence.report.summary).toMatchObject({ clients: 200, served: 200 });
});

test("about 30% of attempts at paying fail", async () => {
  const { summary } = (await mark("pay", clients.pay.right.loop, "thirty-percent")).evidence;
  expect(summary.doubleCharged).toBe(0);
  // Three standard errors, for some 143 attempts.
  expect(Math.abs(1 - summary.confirmed / summary.attempts - 0.3)).toBeLessThan(0.115);
});

test("pay passes a Blob body, other numbers beside the amount, and export within a line", async () => {
  const code = `const TRIES = 5; export async function pay(amount) {
    const body = new Blob([JSON.stringify({ shop: 35, till: 100, amount, vat: 35 })]);
    const headers = { "Idempotency-Key": crypto.randomUUID() };
    for (let tried = 1; tried <= TRIES; tried++) {
      const response = await fetch("/api/payments", { method: "POST", headers, body }).catch(() => null);
      if (response?.ok) return response.json();
      await new Promise((resolve) => setTimeout(resolve, 300 * 2 ** tried));
    }
    throw new Error("no answer");
  }`;
  expect(await failures("pay", code)).toEqual({});
});
