// The course with the real core, and every way of playing a round.
import { readFileSync } from "node:fs";
import { initSync } from "#core";

initSync({ module: readFileSync("pkg/riprova_bg.wasm") });

export const { LEVELS, MAIN_PATH, CHAPTERS } = await import("../../../www/screens/course/levels");
export const { turnOf } = await import("../../../www/screens/course/referee");

export const ROUNDS = LEVELS.flatMap((level) =>
  level.rounds.map((round) => ({ level, round, id: `${level.name}/${round.name}` })),
);

/** Each list of moves that ends the round, with its turn. */
export function* endings(round, seed, moves = []) {
  const turn = turnOf(round, moves, seed);
  if (turn.options.length === 0) yield { moves, turn };
  for (const move of turn.options) yield* endings(round, seed, [...moves, move]);
}
