// @vitest-environment happy-dom
import { beforeEach, expect, test } from "vitest";
import { levelNamed } from "../../../www/screens/course/levels";
import {
  NO_PROGRESS,
  progress,
  readProgress,
  recordHelp,
  recordTry,
  standingOf,
} from "../../../www/screens/course/progress";

const [crash, sort] = ["crash", "safe-to-repeat"].map(levelNamed);

beforeEach(() => {
  progress.value = NO_PROGRESS;
});

test("format 1 opens whole", () => {
  const migrated = readProgress({ crash: true, race: false, "no-such-step": true }, 1);
  expect(migrated.quizzes).toEqual({ crash: true, race: false, "no-such-step": true });
  const standings = ["crash", "race", "keys"].map((name) => standingOf(levelNamed(name), migrated));
  expect(standings).toEqual(["unaided", "missed", "new"]);
  expect(readProgress(JSON.parse(JSON.stringify(migrated)), 2)).toEqual(migrated);
});

test.each([null, 7, "text", [], { rounds: 3 }, { rounds: { a: null, b: { wrong: [1] } } }])(
  "%j reads as nothing done",
  (value) => {
    for (const version of [1, 2])
      expect(standingOf(crash, readProgress(value, version))).toBe("new");
  },
);

test("the first try and each wrong one are kept, and nothing changes a win", () => {
  const [round] = crash.rounds;
  for (const moves of ["a", "b", "a"]) recordTry(crash, round, 7, moves, false);
  expect(standingOf(crash)).toBe("started");
  recordTry(crash, round, 7, "c", true);
  recordHelp(crash, round, 7);
  recordTry(crash, round, 7, "d", false);
  expect(progress.value.rounds["crash/crash"]).toEqual({
    seed: 7,
    first: "a",
    wrong: ["a", "b"],
    won: "c",
    helped: false,
  });
});

test.each([
  [[], "unaided"],
  [["a"], "unaided"],
  [["a", "b"], "by-trial"],
])("of three places, a win after trying %j is %s", (wrong, standing) => {
  for (const moves of [...wrong, "c"]) recordTry(crash, crash.rounds[0], 1, moves, moves === "c");
  expect(standingOf(crash)).toBe(standing);
});

test("a win after a hint is not unaided", () => {
  recordHelp(crash, crash.rounds[0], 1);
  recordTry(crash, crash.rounds[0], 1, "c", true);
  expect(standingOf(crash)).toBe("helped");
});

test("a prediction keeps its first answer", () => {
  for (const [index, round] of sort.rounds.entries()) {
    recordTry(sort, round, 1, "safe", index > 0);
    recordTry(sort, round, 1, "key", true);
  }
  expect(standingOf(sort)).toBe("missed");
});
