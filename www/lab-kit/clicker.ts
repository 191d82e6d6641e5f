// What a clicker does to a run.
import type { Job } from "../platform/core/use-job";
import { type Direction, moveOn, playlist, useClicker } from "../ui/presenter";
import type { Playback } from "./playback";

/** Forward plays a run, then skips to its end. Back rewinds it. */
export function playOrSkip(playback: Playback, direction: Direction): void {
  if (direction < 0) playback.scrub(0);
  else if (playback.playing.peek()) playback.scrub(1);
  else playback.resume();
}

/** Steps the clock. In a lesson it does `inLesson`, and leaves the run from either end. */
export function useRunClicker(job: Job<unknown>, playback: Playback, inLesson = step): void {
  useClicker((direction) => {
    const isAtEdge = direction > 0 ? playback.finished.peek() : playback.position.peek() === 0;
    if (!playlist.peek()) step(playback, direction);
    // An impatient press must not skip a run that nobody has seen.
    else if (job.busy && direction > 0) return;
    else if (isAtEdge || !job.fresh) moveOn(direction);
    else inLesson(playback, direction);
  });
}

function step(playback: Playback, direction: Direction): void {
  playback.step(direction);
}
