// A sandboxed frame that starts a fresh worker for each job.
//
// A worker alone would share the page's origin and its network. One started by such a frame has an
// origin of its own and inherits the frame's policy, and it ends when the frame is removed.
import { parts } from "../../platform/core/parts";
import type { Submission } from "./runtime/transcript";

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' 'wasm-unsafe-eval'; worker-src blob:";

/**
 * A compiled module cannot cross into another origin, so the first message brings the core's bytes.
 * Each later one ends the last worker and, if it holds a submission, starts the next. A worker can
 * revoke its own address, so none is used twice.
 */
const SCRIPT = `onmessage = ({ data: [source, bytes] }) => {
  const core = WebAssembly.compile(bytes), script = new Blob([source]);
  let worker, address;
  onmessage = async ({ data: submission, ports }) => {
    const job = { submission, core: await core };
    worker?.terminate();
    URL.revokeObjectURL(address);
    if (!submission) return;
    worker = new Worker((address = URL.createObjectURL(script)));
    worker.postMessage(job, ports);
  };
}`;

/** Long enough to last from one program of a class to the next. */
const SPARE_FOR_MS = 1_000;

/** Built from elements: the bundler would take such a tag in our text for the page's own. */
function frameSource(): string {
  const make = (tag: string, properties: object): string =>
    Object.assign(document.createElement(tag), properties).outerHTML;
  return (
    make("meta", { httpEquiv: "Content-Security-Policy", content: POLICY }) +
    make("script", { text: SCRIPT })
  );
}

/** Idle frames. Each has the core compiled and optimised, which a new one would have to repeat. */
const spares = new Set<SandboxFrame>();

export class SandboxFrame {
  readonly #element = document.createElement("iframe");
  readonly #loaded: Promise<void>;
  #expiry: ReturnType<typeof setTimeout> | undefined;

  /** A frame that runs nothing else until it is released. */
  static take(workerSource: string): SandboxFrame {
    const [frame = new SandboxFrame(workerSource)] = spares;
    spares.delete(frame);
    clearTimeout(frame.#expiry);
    return frame;
  }

  private constructor(workerSource: string) {
    const element = this.#element;
    element.setAttribute("sandbox", "allow-scripts");
    element.hidden = true;
    element.srcdoc = frameSource();
    this.#loaded = new Promise((resolve) => {
      element.onload = () => resolve(this.#post([workerSource, parts.bytes]));
    });
    document.body.append(element);
  }

  /** The worker writes its transcript to `port`. */
  run(submission: Submission, port: MessagePort): void {
    void this.#loaded.then(() => this.#post(submission, [port]));
  }

  /** Ends the worker, and keeps the frame a moment for another. */
  release(): void {
    this.#post(null);
    spares.add(this);
    this.#expiry = setTimeout(() => this.remove(), SPARE_FOR_MS);
  }

  remove(): void {
    spares.delete(this);
    this.#element.remove();
  }

  #post(message: unknown, ports: MessagePort[] = []): void {
    this.#element.contentWindow?.postMessage(message, "*", ports);
  }
}
