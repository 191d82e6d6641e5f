import type { JSX } from "preact";
import type { Turn } from "#core";
import type { Attempt } from "../level/attempt";
import { Choices } from "./Choices";
import { Sliders } from "./Sliders";

/** For a scene that serves several kinds of level: sliders if the round has them, or else buttons. */
export function Moves(props: { attempt: Attempt; turn: Turn; isShown: boolean }): JSX.Element {
  return props.attempt.round.start ? <Sliders attempt={props.attempt} /> : <Choices {...props} />;
}
