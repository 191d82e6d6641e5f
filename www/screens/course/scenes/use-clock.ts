import { useLayoutEffect } from "preact/hooks";
import { evenTimeline, type Playback, usePlayback } from "../../../lab-kit/playback";
import { useHurry } from "../stage/hurry";
import type { SceneProps } from "./scene";

/**
 * The clock of a scene that has one. It stands at the start until the first move, and then plays.
 * Under a slider it stands at the end instead, so that the picture follows the hand.
 */
export function useClock({ attempt, turn, onShown }: SceneProps, lengthMs: number): Playback {
  const playback = usePlayback(
    turn,
    ({ reports }) => evenTimeline(Math.max(...reports.map(({ endUs }) => endUs)), lengthMs),
    (cued) => {
      if (attempt.round.start) cued.scrub(1);
      else if (attempt.isFresh) cued.scrub(0);
      else cued.begin();
    },
  );
  useHurry(() => playback.scrub(1));
  const isFinished = playback.finished.value;
  useLayoutEffect(() => {
    if (isFinished) onShown();
  }, [turn, isFinished]);
  return playback;
}
