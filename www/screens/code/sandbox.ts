// Runs the learner's code where it can reach neither the page, nor its storage, nor the network.
//
// A worker alone would share the page's origin and its network. One started by a sandboxed frame
// has an origin of its own and inherits the frame's policy, and it ends when the frame is removed.
import type { Grade } from "#core";
import { parts } from "../../platform/core/parts";
import { CODE_CHARS_MAX } from "./limit";
import { Replay } from "./replay";
import type { Submission } from "./runtime/transcript";
import type { Job } from "./runtime/worker";

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' 'wasm-unsafe-eval'; worker-src blob:";

/** Built from elements: the bundler would take such a tag in our text for the page's own. */
function frameSource(): string {
  const make = (tag: string, properties: object): string =>
    Object.assign(document.createElement(tag), properties).outerHTML;
  const text = `onmessage = ({ data: [source, job], ports }) =>
    new Worker(URL.createObjectURL(new Blob([source]))).postMessage(job, ports)`;
  return (
    make("meta", { httpEquiv: "Content-Security-Policy", content: POLICY }) +
    make("script", { text })
  );
}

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
  const job: Job = { submission, core: parts.bytes };
  return new Promise((resolve) => {
    if (signal.aborted) return;
    const replay = new Replay(submission);
    const { port1, port2 } = new MessageChannel();
    const frame = document.createElement("iframe");
    let silentTicks = 0;
    let hasStarted = false;

    const watchdog = setInterval(() => {
      if (++silentTicks > SILENT_TICKS_MAX) end(hasStarted ? "stalled" : "no-sandbox");
    }, TICK_MS);
    function dispose(): void {
      signal.removeEventListener("abort", dispose);
      clearInterval(watchdog);
      port1.onmessage = null;
      port1.close();
      frame.remove();
      replay.free();
    }
    function end(result: Grade | Mishap): void {
      resolve(result);
      dispose();
    }
    signal.addEventListener("abort", dispose);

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
    frame.setAttribute("sandbox", "allow-scripts");
    frame.hidden = true;
    frame.srcdoc = frameSource();
    frame.onload = () => frame.contentWindow?.postMessage([workerSource, job], "*", [port2]);
    document.body.append(frame);
  });
}
