// @vitest-environment node
// Code on screen is real: the code lab grades every listing, and every line on offer.
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { LEVELS } from "../../../www/screens/course/levels";
import {
  assemble,
  EMPTY,
  exerciseOf,
  mendSubmission,
  programOf,
} from "../../../www/screens/course/listings";
import { failures, passes } from "../code/grading";

const ROUNDS = LEVELS.flatMap(({ rounds }) => rounds);
const MENDS = ROUNDS.filter(({ lines }) => lines);

/** Each listing that a level breaks, with the check that finds the same fault and its reason. */
const BROKEN = {
  "handler/get-then-set": ["overlap", /reached-bank-again|charged-at-most-once/],
  "handler/claim": ["crash", /charged-at-most-once/],
  "webhook/answer-first": ["crash", /no-event-lost/],
  "checkout/in-a-row": ["crash-and-leave", /payment-ends-with-order/],
  "checkout/pay-then-push": ["crash-and-leave", /payment-ends-with-order/],
};

test("every listing is shown by a level, and graded here", () => {
  const files = readdirSync("content/listings", { recursive: true })
    .map((path) => String(path).replace("\\", "/"))
    .filter((path) => path.endsWith(".js") && !path.endsWith("helpers.js"));
  const shown = new Set(ROUNDS.flatMap(({ listing }) => listing ?? []));
  expect([...shown].sort()).toEqual(files.map((path) => path.replace(".js", "")).sort());
  expect([...Object.keys(BROKEN), ...MENDS.map(({ listing }) => listing)].sort()).toEqual(
    [...shown].sort(),
  );
});

test.each(Object.entries(BROKEN))(
  "%s works, until the fault that its level shows",
  async (listing, [check, why]) => {
    const failed = await failures(exerciseOf(listing), programOf(listing), { checks: [check] });
    expect(failed).toEqual({ [check]: expect.stringMatching(why) });
  },
);

test.each(MENDS)(
  "$name: the solution passes the whole exercise, and empty slots do not",
  async (round) => {
    const exercise = exerciseOf(round.listing);
    expect(await failures(exercise, assemble(round, round.solution))).toEqual({});
    expect(await passes(exercise, assemble(round, []))).toBe(false);
  },
);

test.each(MENDS)(
  "$name: no tempting line can stand in for any line of the solution",
  async (round) => {
    const tempting = Object.keys(round.lines).filter((name) => !round.solution.includes(name));
    for (const name of tempting) {
      for (const [index, line] of round.solution.entries()) {
        if (line === EMPTY) continue;
        const code = assemble(round, round.solution.with(index, name));
        expect(await passes(exerciseOf(round.listing), code), `${name} for ${line}`).toBe(false);
      }
    }
  },
);

test.each(MENDS)("$name: each trap fails the check that it is graded by", async (round) => {
  for (const [moves, check] of Object.entries(round.traps)) {
    const { exercise, code, scope } = mendSubmission(round, moves.split(","));
    expect(Object.keys(await failures(exercise, code, scope)), moves).toEqual([check]);
  }
});

test.each(MENDS.filter(({ checks }) => checks))(
  "$name: what passes its few checks passes them all",
  async (round) => {
    const exercise = exerciseOf(round.listing);
    const names = [EMPTY, ...Object.keys(round.lines)];
    const arrangements = round.solution.reduce(
      (all) =>
        all.flatMap((moves) =>
          names
            .filter((name) => name === EMPTY || !moves.includes(name))
            .map((name) => [...moves, name]),
        ),
      [[]],
    );
    for (const moves of arrangements) {
      const code = assemble(round, moves);
      const failed = await failures(exercise, code, { checks: round.checks, untilFailure: true });
      if (Object.keys(failed).length === 0) expect(moves).toEqual(round.solution);
    }
  },
);
