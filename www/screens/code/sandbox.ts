// Runs the learner's code where it can reach neither the page, nor its storage, nor the network.
import type { Grade } from "#core";
import { parts } from "../../platform/core/parts";
import { CODE_CHARS_MAX } from "./limit";
import { Replay } from "./replay";
import type { Submission } from "./runtime/transcript";
import { SandboxFrame } from "./sandbox-frame";

/**
 * The runtime stops endless loops by counting their turns. The watchdog is only for what it cannot
 * count, such as a regular expression that never ends. It counts ticks, so that a pause of the page
 * itself is not held against the code.
 */
const TICK_MS = 200;
const SILENT_TICKS_MAX = 75;

/** Why there is no grade. It says nothing on whether the code is right. */
export type Mishap = "too-long" | "stalled" | "no-sandbox" | "garbled";

/**
 * Grades code that cannot be trusted. Never settles once `signal` has aborted. `onPiece` hears the
 * length of each piece of the transcript.
 */
export async function gradeInSandbox(
  submission: Submission,
  signal: AbortSignal,
  onPiece?: (entries: number) => void,
): Promise<Grade | Mishap> {
  if (submission.code.length > CODE_CHARS_MAX) return "too-long";
  const workerSource = await parts.loadSandbox();
  return new Promise((resolve) => {
    if (signal.aborted) return;
    const replay = new Replay(submission);
    const { port1, port2 } = new MessageChannel();
    const frame = SandboxFrame.take(workerSource);
    let silentTicks = 0;
    let hasStarted = false;

    const watchdog = setInterval(() => {
      if (++silentTicks > SILENT_TICKS_MAX) end(hasStarted ? "stalled" : "no-sandbox");
    }, TICK_MS);
    function dispose(): void {
      signal.removeEventListener("abort", abandon);
      clearInterval(watchdog);
      port1.onmessage = null;
      port1.close();
      replay.free();
    }
    function abandon(): void {
      dispose();
      frame.remove();
    }
    function end(result: Grade | Mishap): void {
      resolve(result);
      // After a mishap, the frame's process may be dead.
      if (typeof result === "string") {
        abandon();
      } else {
        dispose();
        frame.release();
      }
    }
    signal.addEventListener("abort", abandon);

    port1.onmessage = ({ data }) => {
      silentTicks = 0;
      hasStarted = true;
      let result: Grade | Mishap | null;
      try {
        result = replay.feed(data);
        onPiece?.(data.length);
      } catch {
        result = "garbled";
      }
      if (result) end(result);
    };
    frame.run(submission, port2);
  });
}
