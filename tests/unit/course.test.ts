// @vitest-environment happy-dom
import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import * as core from "#core";

vi.mock("../../www/platform/core/pool", () => ({
  callCore: async (name, args) => Reflect.get(core, name)(...args),
}));
core.initSync({ module: readFileSync("pkg/riprova_bg.wasm") });
const { STEPS } = await import("../../www/screens/course/path");
const { outcomeOf } = await import("../../www/screens/course/outcomes");
const { figuresOf } = await import("../../www/screens/course/step");
const { itemLink, PLANS } = await import("../../www/screens/course/teach/plans");
const { openSession } = await import("../../www/lab-kit/session");

/** The option that each step's explanation is written for. */
// biome-ignore format: a table
const EXPLAINED = {
  "same-effect": 1, "safe-to-repeat": 2,
  "lost-response": 2, keys: 1, "new-key": 2, race: 2, crash: 2, "which-key": 1,
  loop: 0, "no-backoff": 0, jitter: 2, "retry-4xx": 2, "retry-after": 0, overload: 0,
  "short-outage": 0, "which-backoff": 2, "which-status": 1,
  poison: 0, "ignored-dlq": 1, "new-id": 1, "when-dlq": 2, "on-call": 1,
  duplicates: 1, replay: 1, "early-2xx": 0, "which-defence": 2,
  "three-steps": 1, outbox: 1, exercise: 2,
};

test.each(STEPS)("$name comes out as its explanation says, on each of 40 seeds", async (step) => {
  for (let seed = 1; seed <= 40; seed++) {
    const { right } = await outcomeOf(step, seed, {});
    expect(right, `seed ${seed}`).toEqual([EXPLAINED[step.name]]);
  }
});

const experiments = STEPS.filter((step) => step.predict);

test.each(experiments)(
  "$name quotes real figures, and its faults and code panels fit its run",
  (step) => {
    const { link } = openSession(step.page, step.query);
    const [a, b] = [link.a, link.b].map(({ query }) => core.report(step.page.name, query));
    expect(step.text().explain(figuresOf({ a, b }))).not.toContain("NaN");
    expect(step.text().options).toHaveLength(step.predict.upTo.length + 1);
    expect([...a.unusedFaults, ...b.unusedFaults]).toEqual([]);
    for (const [side, run] of Object.entries(step.show.code ? { a, b } : {})) {
      expect(
        step.show.code[side].filter(([, runs]) => runs && run.trace.some(runs)).length,
      ).toBeGreaterThan(0);
    }
  },
);

test("four learning goals and four common mistakes each have a step and a closing question", () => {
  const count = (flavour) => STEPS.filter((step) => step.flavour === flavour).length;
  expect([count("goal"), count("mistake"), count("question")]).toEqual([4, 4, 8]);
});

test("the lesson plans last 90 and 20 minutes and name real steps", () => {
  expect(PLANS.map((blocks) => blocks.reduce((sum, { minutes }) => sum + minutes, 0))).toEqual([
    90, 20,
  ]);
  for (const item of PLANS.flat().flatMap(({ items }) => items)) {
    expect(itemLink(item).title, item).toBeTruthy();
  }
});
