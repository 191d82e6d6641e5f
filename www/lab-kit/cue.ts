// Where the playhead starts: the link's `t`, which is `end` or a number of seconds.
import { useRef } from "preact/hooks";
import { keyword, route } from "../platform/route";
import type { Playback } from "./playback";

/** `NaN` for a bad value. */
export function linkedTimeUs(query: URLSearchParams): number | undefined {
  const typed = keyword(query, "t");
  if (typed === undefined) return undefined;
  if (typed === "end") return Number.POSITIVE_INFINITY;
  const seconds = /^(\d+(?:[.,]\d+)?) ?s?$/.exec(typed)?.[1];
  return Math.round(Number(seconds?.replace(",", ".")) * 1e6);
}

/**
 * On arrival, opens at the link's time or else calls `arrive`. After an edit, calls `edited`, which
 * by default shows the end, so that results follow a slider.
 */
export function useCue(
  arrive = (playback: Playback): void => playback.begin(),
  edited = (playback: Playback): void => playback.scrub(1),
): (playback: Playback, runs: { visit: number }) => void {
  const cuedVisit = useRef(-1);
  return (playback, { visit }) => {
    const linkedUs = linkedTimeUs(route.peek().query);
    if (visit === cuedVisit.current) edited(playback);
    else if (linkedUs === undefined) arrive(playback);
    else playback.seek(linkedUs);
    cuedVisit.current = visit;
  };
}
