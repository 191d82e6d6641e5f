// Runs trials two at a time, and remembers their verdicts across reloads and crashes.
import { stored } from "../../platform/storage";
import type { Trial, Verdict } from "./trials";

/** More would put more innocent programs under suspicion when one kills the tab. */
const LANES = 2;
/** Saving and redrawing after every verdict would take the page's time from the grading. */
const SAVE_EVERY_MS = 500;
/** No trial starts beside a suspect, unless it has been one for this long and so seems to hang. */
const PATIENCE_MS = 3_000;

export type Verdicts = Record<string, Verdict>;

export const verdicts = stored<Verdicts>("marks.verdicts", 1, (value) => ({ ...Object(value) }));

/**
 * The trials under way, and whether each is a suspect, in the order of their last change. Only a dead
 * tab leaves any behind.
 */
const running = stored<Record<string, boolean>>("marks.running", 1, (value) => ({
  ...Object(value),
}));

function note(key: string, isSuspect: boolean | undefined): void {
  const { [key]: before, ...others } = running.peek();
  if (before === isSuspect) return;
  running.value = isSuspect === undefined ? others : { ...others, [key]: isSuspect };
}

/** The suspect of longest standing clears whatever ran beside it. Without one, nobody is cleared. */
function blameForCrash(): void {
  const left = Object.keys(running.peek());
  const suspect = left.find((key) => running.peek()[key]);
  const blamed = (suspect ? [suspect] : left).map((key) => [key, "crashed"]);
  verdicts.value = { ...Object.fromEntries(blamed), ...verdicts.peek() };
  running.value = {};
}

/** Gives a verdict to each trial that has none, in order. Returns the way to stop. */
export function startMarking(trials: Trial[]): () => void {
  blameForCrash();
  const controller = new AbortController();
  const { signal } = controller;
  const waiting = trials.filter(({ key }) => !verdicts.peek()[key]);
  const isShared = waiting.length > 1;
  const doubtful: Trial[] = [];
  /** This run's trials, each with the time since which it has been a suspect. */
  const mine = new Map<string, number | undefined>();
  let unsaved: Verdicts | undefined;
  let wake: (() => void) | undefined;

  const isRecent = (since?: number): boolean => !!since && Date.now() - since < PATIENCE_MS;

  /** `undefined` once the trial has ended. */
  function track(key: string, isSuspect: boolean | undefined): void {
    if (signal.aborted) return;
    if (isSuspect === undefined) mine.delete(key);
    else mine.set(key, isSuspect ? (mine.get(key) ?? Date.now()) : undefined);
    note(key, isSuspect);
    if (!isSuspect) wake?.();
  }

  function save(): void {
    if (unsaved) verdicts.value = { ...verdicts.peek(), ...unsaved };
    unsaved = undefined;
  }

  async function drain(queue: Trial[], isAlone: boolean): Promise<void> {
    while (queue.length > 0 && !signal.aborted) {
      if ([...mine.values()].some(isRecent)) {
        await new Promise<void>((resolve) => {
          wake = resolve;
          setTimeout(resolve, PATIENCE_MS);
        });
        continue;
      }
      const trial = queue.shift() as Trial;
      const { key } = trial;
      track(key, false);
      const verdict = await trial.run(signal, (isSuspect) => track(key, isSuspect));
      track(key, undefined);
      // Sandboxes can share a process, so one program can take its neighbour down with it.
      if (!isAlone && (verdict === "stalled" || verdict === "no-sandbox")) doubtful.push(trial);
      else unsaved = { ...unsaved, [key]: verdict };
    }
  }

  // A reload is no crash, though a program that hangs may well be the reason for it.
  function onPageHide(): void {
    save();
    for (const [key, since] of mine) if (!since || isRecent(since)) note(key, undefined);
  }

  function stop(): void {
    if (signal.aborted) return;
    controller.abort();
    clearInterval(timer);
    save();
    for (const key of mine.keys()) note(key, undefined);
  }

  const timer = setInterval(save, SAVE_EVERY_MS);
  addEventListener("pagehide", onPageHide, { signal });
  void Promise.all(Array.from({ length: LANES }, () => drain(waiting, !isShared)))
    .then(() => drain(doubtful, true))
    .then(stop);
  return stop;
}
