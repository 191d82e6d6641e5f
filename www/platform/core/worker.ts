import * as core from "#core";
import { type FromWorker, problemOf, type ToWorker } from "./protocol";

const PROGRESS_INTERVAL_MS = 60;

const reply = (message: FromWorker): void => postMessage(message);
let reportedAt = 0;

function progress(done: number, total: number): void {
  if (performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
  reportedAt = performance.now();
  reply({ type: "progress", done, total });
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (!("args" in data)) {
    core.initSync({ module: data });
    return;
  }
  try {
    const call = Reflect.get(core, data.name) as (...args: unknown[]) => unknown;
    reply({ type: "result", value: call(...data.args, progress) });
  } catch (error) {
    reply({ type: "error", message: String(error), problem: problemOf(error) });
  }
});
