// A run is computed first and played afterwards, so pausing, stepping and rewinding are free.
import { computed, signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { reducedMotion } from "../ui/appearance";
import { countUpTo } from "./runs";

export interface Timeline {
  /** Instants from 0 to the end. Playing takes equally long from each to the next. */
  knots: number[];
  /** Where stepping pauses, in order. */
  stops: number[];
  /** How long playing takes at normal speed. */
  lengthMs: number;
}

const STEPS = 50;
const MOMENT_MS = 420;
/** A frame that came late, as after a hidden tab, must not skip the run. */
const FRAME_MS_MAX = 100;

/** The clock runs evenly: near real time, within what is pleasant to watch. */
export function evenTimeline(
  endUs: number,
  lengthMs = Math.min(Math.max(endUs / 1e3, 9_000), 20_000),
): Timeline {
  const stepUs = 10 ** Math.round(Math.log10(Math.max(endUs / STEPS, 1)));
  const stops = Array.from({ length: Math.ceil(endUs / stepUs) }, (_, index) => index * stepUs);
  return { knots: [0, endUs], stops: [...stops, endUs], lengthMs };
}

/** Each moment gets the same time on screen, whether the next is 20 ms or an hour away. */
export function momentTimeline(moments: number[]): Timeline {
  return { knots: moments, stops: moments, lengthMs: Math.min(moments.length * MOMENT_MS, 40_000) };
}

export class Playback {
  readonly timeline = signal(evenTimeline(0));
  readonly playing = signal(false);
  readonly speed = signal(1);
  /** From 0 to 1 along the knots. */
  readonly position = signal(0);
  readonly endUs = computed(() => this.timeline.value.knots.at(-1) ?? 0);
  readonly finished = computed(() => this.position.value >= 1);
  readonly time = computed(() => {
    const { knots } = this.timeline.value;
    const along = this.position.value * (knots.length - 1);
    const [from = 0, to = from] = knots.slice(Math.floor(along), Math.floor(along) + 2);
    return Math.round(from + (to - from) * (along % 1));
  });
  #frame = 0;

  play(): void {
    this.pause();
    if (this.finished.peek()) this.position.value = 0;
    this.playing.value = true;
    let previousMs = performance.now();
    const advance = (nowMs: number): void => {
      const elapsedMs = Math.min(Math.max(nowMs - previousMs, 0), FRAME_MS_MAX);
      previousMs = nowMs;
      const gained = (elapsedMs * this.speed.peek()) / this.timeline.peek().lengthMs;
      this.position.value = Math.min(this.position.peek() + gained, 1);
      if (this.finished.peek()) this.pause();
      else this.#frame = requestAnimationFrame(advance);
    };
    this.#frame = requestAnimationFrame(advance);
  }

  pause(): void {
    cancelAnimationFrame(this.#frame);
    this.playing.value = false;
  }

  scrub(position: number): void {
    this.pause();
    this.position.value = position;
  }

  seek(us: number): void {
    const { knots } = this.timeline.peek();
    const index = Math.max(countUpTo(knots, us) - 1, 0);
    const [from = 0, to] = knots.slice(index, index + 2);
    this.scrub(to === undefined ? 1 : (index + (us - from) / (to - from)) / (knots.length - 1));
  }

  step(direction: 1 | -1): void {
    const { stops } = this.timeline.peek();
    const us = this.time.peek();
    const next = direction > 0 ? stops[countUpTo(stops, us)] : stops[countUpTo(stops, us - 1) - 1];
    this.seek(next ?? (direction > 0 ? Number.POSITIVE_INFINITY : 0));
  }

  /** Plays from the start or, for a reader who wants less motion, shows the end. */
  begin(): void {
    this.scrub(0);
    this.resume();
  }

  resume(): void {
    if (reducedMotion.peek()) this.scrub(1);
    else this.play();
  }
}

/** Calls `cue` to place the playhead each time that `runs` is another object. */
export function usePlayback<T>(
  runs: T | undefined,
  timeline: (runs: T) => Timeline,
  cue: (playback: Playback, runs: T) => void,
): Playback {
  const playback = useMemo(() => new Playback(), []);
  // During the render, so that no frame shows new runs at the old playhead.
  useMemo(() => {
    if (runs === undefined) return;
    playback.timeline.value = timeline(runs);
    cue(playback, runs);
  }, [runs]);
  useEffect(() => () => playback.pause(), []);
  return playback;
}
