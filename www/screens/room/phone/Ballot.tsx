import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RoomBallot } from "#core";
import { text as courseText } from "#messages/course";
import { text } from "#messages/room";
import { Icon } from "../../../ui/Icon";
import type { QuestionCard } from "../cue";
import { Worded } from "../Worded";
import { useInsisting } from "./session";

interface BallotProps {
  turn: number;
  card: QuestionCard;
  ballot: RoomBallot;
}

/** It says that a vote is counted only when the server does. */
export function Ballot({ turn, card, ballot }: BallotProps): JSX.Element {
  const { isOpen, isSecond, choice, answers } = ballot;
  const [wanted, want] = useState(choice);
  const isSending = isOpen && wanted !== null && wanted !== choice;
  useInsisting("vote", isSending && { turn, option: wanted });

  const state = (): keyof ReturnType<typeof text>["ballot"] => {
    if (isSending) return "sending";
    if (isOpen) return choice !== null ? "counted" : isSecond ? "again" : "open";
    if (choice === null) return "missed";
    return answers.length === 0 ? "closed" : answers.includes(choice) ? "right" : "wrong";
  };
  return (
    <>
      <h1>
        <Worded card={card} words={card.wording} />
      </h1>
      <fieldset class="choices ballot" aria-label={courseText().yourMove}>
        {card.labels.map((label, option) => (
          <button
            key={option}
            type="button"
            class="choice"
            data-answer={answers.includes(option) || undefined}
            aria-pressed={option === (isSending ? wanted : choice)}
            disabled={!isOpen}
            onClick={() => want(option)}
          >
            {answers.includes(option) && <Icon name="check" />}
            <Worded card={card} words={label} />
          </button>
        ))}
      </fieldset>
      <p class="joined-note" role="status" data-ballot={state()}>
        {text().ballot[state()]}
      </p>
    </>
  );
}
