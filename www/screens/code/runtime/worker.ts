// The script of the disposable worker inside the sandbox.
import { initSync } from "#core";
import { runExercise } from "./run";
import type { Submission } from "./transcript";

interface Job {
  submission: Submission;
  core: WebAssembly.Module;
}

// The monitor has seen these errors already, at the line where they were thrown.
addEventListener("unhandledrejection", (event) => event.preventDefault());

addEventListener(
  "message",
  ({ data: { submission, core }, ports: [port] }: MessageEvent<Job>) => {
    initSync({ module: core });
    const report = (entries: unknown): void => port?.postMessage(entries);
    report([]);
    // Code that tampers with the worker can break the run. The page then gets no transcript, at once.
    const abandon = port?.postMessage.bind(port);
    runExercise(submission, report).catch(() => abandon?.(null));
  },
  { once: true },
);
