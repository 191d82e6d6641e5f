/** A job that ends sooner than this says nothing. */
const QUIET_MS = 1000;
/** A terminal's line is redrawn. A log gets a new line, so it gets fewer. */
const INTERVAL_MS = process.stderr.isTTY ? 200 : 5000;

/** Runs `job`, telling how far it is on standard error, which keeps the JSON clean. */
export function withProgress<T>(job: (tell: (done: number, total: number) => void) => T): T {
  const { stderr } = process;
  const clear = stderr.isTTY ? "\r\x1b[K" : "";
  let dueMs = performance.now() + QUIET_MS;
  try {
    return job((done, total) => {
      if (performance.now() < dueMs || done === total) return;
      dueMs = performance.now() + INTERVAL_MS;
      const line = `riprova: ${done.toLocaleString("en")} of ${total.toLocaleString("en")} runs`;
      stderr.write(stderr.isTTY ? clear + line : `${line}\n`);
    });
  } finally {
    stderr.write(clear);
  }
}
