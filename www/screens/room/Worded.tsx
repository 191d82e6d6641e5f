import type { JSX } from "preact";
import { Prose } from "../../ui/Prose";
import type { QuestionCard } from "./cue";

/** A question's wording, or one of its labels. */
export function Worded({ card, words }: { card: QuestionCard; words: string }): JSX.Element {
  return <span>{card.isProse ? <Prose text={words} /> : words}</span>;
}
