import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { reducedMotion } from "../../../ui/appearance";
import type { Beat } from "./beats";
import { useHurry } from "./hurry";

/** How long a beat has the stage to itself. Playback slows where it matters. */
function dwellMs({ row, fact, isCulprit }: Beat): number {
  if (row?.fate === "lost" || row?.fate === "crash" || isCulprit) return 1_100;
  if (row) return row.to ? 620 : 480;
  return fact?.type === "charged" ? 380 : 0;
}

interface RevealOptions {
  /** Called whenever the stage has caught up with `beats`. */
  onShown?: () => void;
  speed?: number;
  /** The last beat was waiting for the learner, and now plays out before the next. */
  resumes?: boolean;
  /** When this changes, the beats are another story, which plays from its start. */
  story?: string;
}

/** How many of the beats have been shown. More may be added, and those play next. */
export function useReveal(
  beats: Beat[],
  { onShown, speed = 1, resumes, story }: RevealOptions = {},
): number {
  const [reached, setReached] = useState({ story, count: 0 });
  const count = reached.story === story ? reached.count : 0;
  const setCount = (next: number): void => setReached({ story, count: next });
  const shown = reducedMotion.value ? beats.length : Math.min(count, beats.length);
  useHurry(() => setCount(beats.length));
  const isResting = useRef(true);

  useLayoutEffect(() => {
    setCount(shown);
    const last = beats[shown - 1];
    const waitMs = last && (resumes || !isResting.current) ? dwellMs(last) / speed : 0;
    isResting.current = shown === beats.length;
    if (isResting.current) return onShown?.();
    // Beats that take no time come with the next one that does.
    const next = beats.findIndex((beat, index) => index >= shown && dwellMs(beat) > 0);
    const timer = setTimeout(() => setCount(next < 0 ? beats.length : next + 1), waitMs);
    return () => clearTimeout(timer);
  }, [beats, shown]);
  return shown;
}
