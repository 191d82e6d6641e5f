// Asks the core where a round stands. Rounds are small enough to need no worker.
import { play, type Turn } from "#core";
import type { Round, Rules } from "./levels";

/** The move that runs a prediction without answering it. */
export const WATCH = "watch";

export function rulesQuery(rules: Rules): string {
  const { game, lab, settings, against, cards, seeds, goal, controls = {}, outcomes = {} } = rules;
  const pairs = [
    ...Object.entries({ game, lab, settings, against, cards, seeds, goal }),
    ...Object.entries(controls).map(([name, stops]) => [`controls.${name}`, stops] as const),
    ...Object.entries(outcomes).map(([name, when]) => [`outcomes.${name}`, when] as const),
  ];
  const query = new URLSearchParams();
  for (const [name, value] of pairs) {
    if (value !== undefined) query.set(name, [value].flat().join(" "));
  }
  return String(query);
}

/** Throws the core's refusal if a move is not open. */
export function turnOf(rules: Rules, moves: string[], seed: number): Turn {
  return play(rulesQuery(rules), moves.join(), seed);
}

/** The moves that show how a round is solved. */
export function demonstration({ solution }: Round): string[] {
  return solution ?? [WATCH];
}

/** Whether a round's moves come one after another, rather than all in one go. */
export function isStepwise({ game, controls }: Round): boolean {
  return game !== undefined && controls === undefined;
}
