// How a screen tells the room what it shows. The screen knows nothing else of the room.
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { RoomKind } from "#core";

/** All that a phone gets of a question: its words, and nothing from which to run it. */
export interface QuestionCard {
  wording: string;
  labels: string[];
  /** The words are ours. An instructor's stay plain text. */
  isProse?: boolean;
}

export interface RoundCard {
  level: string;
  round: string;
  seed: number;
}

export interface Cue {
  /** The same whenever this step is shown, so that its results are found again. */
  name: string;
  kind: RoomKind;
  card?: QuestionCard | RoundCard;
  /** The link has moves: the answer, or somebody's try, is on the screen. */
  hasBegun?: boolean;
  /** The places of the right options, once the screen has shown them. */
  answers?: number[] | undefined;
  /** Whether a phone's moves meet the goal. */
  referee?(moves: string[], signal: AbortSignal): Promise<boolean>;
}

export const cue = signal<Cue | undefined>(undefined);

export function useCue(shown: Cue): void {
  const latest = useRef(shown);
  latest.current = shown;
  useLayoutEffect(() => {
    cue.value = shown;
  });
  useLayoutEffect(
    () => () => {
      if (cue.peek() === latest.current) cue.value = undefined;
    },
    [],
  );
}
