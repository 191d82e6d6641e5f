import type { Attempt } from "../course/level/attempt";
import { type Figures, say } from "../course/words";
import { movesTrial } from "../homework/trials";
import type { Cue } from "./cue";

/** A prediction is put to the vote, and any other round played. `outcome` is the one on show. */
export function roundCue(attempt: Attempt, figures: Figures = {}, outcome?: string | null): Cue {
  const { level, round, seed, words, isFresh } = attempt;
  const step = { name: `${level.name} ${round.name} ${seed}`, hasBegun: !isFresh };
  if (round.game === "predict") {
    const options = Object.keys(round.outcomes ?? {});
    const labels = options.map((option) => words.labels[option] ?? option);
    const card = { wording: say(words.goal, figures), labels, isProse: true };
    return {
      ...step,
      kind: "poll",
      card,
      answers: outcome ? [options.indexOf(outcome)] : undefined,
    };
  }
  return {
    ...step,
    kind: "challenge",
    card: { level: level.name, round: round.name, seed },
    async referee(moves, signal) {
      const flaws = await movesTrial(round, moves, seed).run(signal, () => {});
      return Array.isArray(flaws) && flaws.length === 0;
    },
  };
}
