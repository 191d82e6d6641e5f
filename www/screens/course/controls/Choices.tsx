// The moves on offer, as a row of large buttons. They stay in place when the round is over.
import "./controls.css";
import type { ComponentChildren, JSX } from "preact";
import type { Turn } from "#core";
import { text } from "#messages/course";
import { Icon } from "../../../ui/Icon";
import { Prose } from "../../../ui/Prose";
import type { Attempt } from "../level/attempt";

interface ChoicesProps {
  attempt: Attempt;
  turn: Turn;
  /** Whether the picture has caught up, so that a prediction's answer may be marked. */
  isShown?: boolean;
  /** Instead of the round's own label for a move. */
  label?(move: string): ComponentChildren;
  /** For a game that offers the same moves all through. */
  all?: string[];
}

export function Choices({ attempt, turn, isShown, label, all }: ChoicesProps): JSX.Element {
  const { level, round, moves, words } = attempt;
  const isPrediction = round.game === "predict";
  const [stops] = Object.values(round.controls ?? {});
  const offered = all ?? round.cards ?? stops ?? Object.keys(round.outcomes ?? {});
  const isOneMove = isPrediction || stops !== undefined;
  // Another try at a one-move round needs no reset. A prediction cannot be taken back.
  const isOpen = (move: string): boolean =>
    turn.options.includes(move) || (isOneMove && level.kind !== "predict");

  return (
    <fieldset class="choices" aria-label={text().yourMove}>
      {offered.map((move) => {
        const isAnswer = isPrediction && isShown && turn.outcome === move;
        return (
          <button
            key={move}
            type="button"
            class="choice"
            data-move={move}
            data-answer={isAnswer || undefined}
            aria-pressed={isOneMove ? moves[0] === move : undefined}
            disabled={!isOpen(move)}
            onClick={() => attempt.play(isOneMove ? [move] : [...moves, move])}
          >
            {isAnswer && <Icon name="check" />}
            <span>{label?.(move) ?? <Prose text={words.labels[move] ?? move} />}</span>
            {isAnswer && <span class="visually-hidden">{` (${text().rightAnswer})`}</span>}
          </button>
        );
      })}
    </fieldset>
  );
}
