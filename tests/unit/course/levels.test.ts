// @vitest-environment happy-dom
// What must hold of every level, found by playing each round in every possible way.
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { chooseLanguage, LANGUAGES } from "../../../www/i18n/language";
import { levelWords, roundWords, say } from "../../../www/screens/course/words";
import { endings, LEVELS, MAIN_PATH, ROUNDS, turnOf } from "./course";

const GAMES = ROUNDS.filter(({ round }) => round.game);
const PREDICTIONS = GAMES.filter(({ round }) => round.game === "predict");
/** A solution and a start are played on all of these, and every other move on the first three. */
const SEEDS = [1, 7, 2 ** 32 - 1, ...Array.from({ length: 17 }, (_, index) => 1000 * index + 11)];
/** What the sentence under the scene holds at 360 px. */
const SENTENCE_CHARS_MAX = 235;

function inEachLanguage(check) {
  for (const language of LANGUAGES) {
    chooseLanguage(language);
    check(language);
  }
}

function expectWhole(sentence, where) {
  expect(sentence, where).toMatch(/\S/);
  expect(sentence, where).not.toMatch(/undefined|NaN/);
  expect(sentence.replace(/\[\w+:|[\]*`]/g, "").length, `${where}: ${sentence}`).toBeLessThan(
    SENTENCE_CHARS_MAX,
  );
}

test("the course lists every level once", () => {
  const names = LEVELS.map(({ name }) => name);
  expect(names.toSorted()).toEqual(
    readdirSync("content/levels")
      .map((file) => file.replace(".json", ""))
      .sort(),
  );
});

test("every step of the released course is still a level", () => {
  const released = `same-effect safe-to-repeat lost-response keys new-key race crash which-key loop
    no-backoff jitter retry-4xx retry-after overload short-outage which-backoff which-status poison
    ignored-dlq new-id when-dlq on-call duplicates replay early-2xx which-defence three-steps outbox
    exercise`;
  expect(LEVELS.map(({ name }) => name)).toEqual(expect.arrayContaining(released.split(/\s+/)));
});

test("at least two thirds of the main path is played rather than predicted", () => {
  const played = MAIN_PATH.filter(({ kind }) => kind !== "predict");
  expect(played.length / MAIN_PATH.length).toBeGreaterThanOrEqual(2 / 3);
});

test.each(ROUNDS)("$id has its goal, setup and hints", ({ level, round }) => {
  const figures = round.game ? turnOf(round, round.start ?? [], 1).figures : {};
  expect(round.hints.length > 0).toBe(level.kind !== "write");
  inEachLanguage((language) => {
    const { goal, setup, hints, wrong } = roundWords(level, round);
    for (const trap of Object.keys(round.traps ?? {})) expectWhole(wrong[trap], trap);
    const { title, idea } = levelWords(level);
    for (const said of [title, idea, goal, setup, ...round.hints.map((key) => hints[key])]) {
      expectWhole(say(said, figures), language);
    }
  });
});

test.each(GAMES)("$id starts unsolved, and can be solved on any seed", ({ round }) => {
  const answers = new Set();
  for (const seed of SEEDS) {
    expect(turnOf(round, round.start ?? [], seed).met, `seed ${seed}`).toBe(false);
    const solution = round.solution ?? [turnOf(round, ["watch"], seed).outcome];
    const { met, outcome } = turnOf(round, solution, seed);
    expect(met, `seed ${seed}`).toBe(true);
    answers.add(outcome);
  }
  // An answer that changed with the seed could not be reasoned out.
  expect([...answers]).toHaveLength(1);
});

// A sentence claims only what its outcome's condition says, so it is true wherever it is shown.
test.each(GAMES)("$id has a sentence for every way it can end", ({ level, round }) => {
  const isPrediction = round.game === "predict";
  const verdicts = new Map();
  for (const seed of SEEDS.slice(0, round.game === "interleave" ? 1 : 3)) {
    const all = [...endings(round, seed)];
    expect(all.some(({ turn }) => !turn.met)).toBe(true);
    inEachLanguage((language) => {
      const { outcomes, wrong, labels } = roundWords(level, round);
      for (const { moves, turn } of all) {
        const where = `${moves}, seed ${seed}, ${language}`;
        const rebuttal = isPrediction && !turn.met ? say(wrong[moves[0]], turn.figures) : undefined;
        if (rebuttal !== undefined) expectWhole(rebuttal, where);
        expectWhole(say(outcomes[turn.outcome], turn.figures), where);
        expectWhole(`${rebuttal ?? ""}${say(outcomes[turn.outcome], turn.figures)}`, where);
        if (level.kind !== "tune")
          expect(Object.keys(labels), where).toEqual(expect.arrayContaining(moves));
        if (isPrediction) continue;
        expect(verdicts.get(turn.outcome) ?? turn.met, `${turn.outcome} both wins and loses`).toBe(
          turn.met,
        );
        verdicts.set(turn.outcome, turn.met);
      }
    });
  }
  if (!isPrediction)
    expect([...verdicts.keys()].sort()).toEqual(Object.keys(round.outcomes).sort());
});

test("no rule of thumb wins more than half of the predictions", () => {
  inEachLanguage(() => {
    const wins = {};
    for (const { level, round } of PREDICTIONS) {
      const options = Object.keys(round.outcomes);
      const { labels } = roundWords(level, round);
      const byLength = options.toSorted((a, b) => labels[a].length - labels[b].length);
      const picks = {
        first: options[0],
        second: options[1],
        last: options.at(-1),
        shortest: byLength[0],
        longest: byLength.at(-1),
      };
      const { outcome } = turnOf(round, ["watch"], 1);
      // An option with the same name everywhere, such as "b is better", is a rule too.
      const rules = [
        `option ${outcome}`,
        ...Object.keys(picks).filter((rule) => picks[rule] === outcome),
      ];
      for (const rule of rules) wins[rule] = (wins[rule] ?? 0) + 1;
    }
    for (const [rule, count] of Object.entries(wins))
      expect(count, rule).toBeLessThanOrEqual(PREDICTIONS.length / 2);
  });
});

test("a move that is not open is refused, and spaces and capitals are not", () => {
  const [{ round }] = ROUNDS;
  expect(turnOf(round, [" Pay", "PASS ", "cut"], 1).met).toBe(true);
  for (const moves of [["cut"], ["pay", "cut", "cut"], ["pay", "<b>"]]) {
    expect(() => turnOf(round, moves, 1)).toThrow("not a move");
  }
  expect(() => turnOf(round, Array(41).fill("pay"), 1)).toThrow("limit");
  expect(() => turnOf({ ...round, goal: "chrges=2" }, round.solution, 1)).toThrow("chrges");
});

test("get-then-set charges twice exactly when both read before either has saved", () => {
  const { round } = ROUNDS.find(({ id }) => id === "race/get-then-set");
  for (const { moves, turn } of endings(round, 1)) {
    const nth = (copy, count) =>
      moves.flatMap((move, at) => (move === copy ? [at] : []))[count - 1] ?? Infinity;
    const [reads, saves] = [1, 4].map((line) => ["1", "2"].map((copy) => nth(copy, line)));
    expect(turn.met, moves.join()).toBe(Math.max(...reads) < Math.min(...saves));
  }
});
