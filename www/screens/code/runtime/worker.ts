// The script of the disposable worker inside the sandbox.
import { initSync } from "#core";
import { sit } from "./sit";

export interface Job {
  exercise: string;
  code: string;
  /** A compiled module cannot cross into another origin, so the sandbox compiles its own. */
  core: ArrayBuffer;
}

/** Chromium tells the line of a syntax error only to an error listener. */
function lineOf(error: unknown): number | undefined {
  let line: number | undefined;
  const listen = (event: ErrorEvent): void => {
    line = event.lineno;
    event.preventDefault();
  };
  addEventListener("error", listen, { once: true });
  reportError(error);
  return Object(error).lineNumber ?? line;
}

function onUnhandledRejection(listener: (reason: unknown) => void): void {
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    listener(event.reason);
  });
}

addEventListener(
  "message",
  ({ data: { exercise, code, core }, ports: [port] }: MessageEvent<Job>) => {
    initSync({ module: core });
    const report = (entries: unknown): void => port?.postMessage(entries);
    report([]);
    sit(exercise, code, { report, lineOf, onUnhandledRejection });
  },
  { once: true },
);
