// Runs trials two at a time, and remembers their verdicts across reloads and crashes.
import { stored } from "../../platform/storage";
import type { Trial, Verdict } from "./trials";

/** More would put more innocent programs under suspicion when one kills the tab. */
const LANES = 2;
/** Saving and redrawing after every verdict would take the page's time from the grading. */
const SAVE_EVERY_MS = 500;

export type Verdicts = Record<string, Verdict>;

export const verdicts = stored<Verdicts>("marks.verdicts", 1, (value) => ({ ...Object(value) }));

/** The trials under way, and whether each has fallen silent. Only a dead tab leaves any behind. */
const running = stored<Record<string, boolean>>("marks.running", 1, (value) => ({
  ...Object(value),
}));

function note(key: string, isSilent: boolean | undefined): void {
  const { [key]: before, ...others } = running.peek();
  if (before === isSilent) return;
  running.value = isSilent === undefined ? others : { ...others, [key]: isSilent };
}

/** Code that eats the memory falls silent first, which clears whatever ran beside it. */
function blameForCrash(): void {
  const left = Object.keys(running.peek());
  const silent = left.filter((key) => running.peek()[key]);
  const blamed = (silent.length > 0 ? silent : left).map((key) => [key, "crashed"]);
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
  const mine = new Set<string>();
  let unsaved: Verdicts | undefined;

  function save(): void {
    if (unsaved) verdicts.value = { ...verdicts.peek(), ...unsaved };
    unsaved = undefined;
  }

  async function drain(queue: Trial[], isAlone: boolean): Promise<void> {
    for (let trial = queue.shift(); trial && !signal.aborted; trial = queue.shift()) {
      const { key } = trial;
      mine.add(key);
      note(key, false);
      const verdict = await trial.run(signal, (isSilent) => note(key, isSilent));
      if (signal.aborted) return;
      mine.delete(key);
      note(key, undefined);
      // Sandboxes can share a process, so one program can take its neighbour down with it.
      if (!isAlone && (verdict === "stalled" || verdict === "no-sandbox")) doubtful.push(trial);
      else unsaved = { ...unsaved, [key]: verdict };
    }
  }

  // A reload is no crash, though a program that has fallen silent may well be the reason for it.
  function onPageHide(): void {
    save();
    for (const key of mine) if (!running.peek()[key]) note(key, undefined);
  }

  function stop(): void {
    if (signal.aborted) return;
    controller.abort();
    clearInterval(timer);
    save();
    for (const key of mine) note(key, undefined);
  }

  const timer = setInterval(save, SAVE_EVERY_MS);
  addEventListener("pagehide", onPageHide, { signal });
  void Promise.all(Array.from({ length: LANES }, () => drain(waiting, !isShared)))
    .then(() => drain(doubtful, true))
    .then(stop);
  return stop;
}
