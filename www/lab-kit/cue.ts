// Where the playhead starts: the link's `t`, which is `end` or a number of seconds.
import { useEffect, useRef } from "preact/hooks";
import { keyword, route } from "../platform/route";
import type { Playback } from "./playback";

/** The playback that a link's `t` places, if the open tab has one. */
let cued: Playback | undefined;

/** Stops the run where it is, and gives the `t` that opens it there. */
export function holdPlayhead(): string | null {
  if (!cued) return null;
  cued.pause();
  return cued.finished.peek() ? "end" : String(cued.time.peek() / 1e6);
}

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
  const own = useRef<Playback | undefined>(undefined);
  useEffect(
    () => () => {
      if (cued === own.current) cued = undefined;
    },
    [],
  );
  return (playback, { visit }) => {
    own.current = playback;
    cued = playback;
    const linkedUs = linkedTimeUs(route.peek().query);
    if (visit === cuedVisit.current) edited(playback);
    else if (linkedUs === undefined) arrive(playback);
    else playback.seek(linkedUs);
    cuedVisit.current = visit;
  };
}
