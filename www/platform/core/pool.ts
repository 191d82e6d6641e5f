// Runs the core's functions in workers, so that no simulation can freeze the tab.
import type * as core from "#core";
import { parts } from "./parts";
import type { FromWorker } from "./protocol";
import CoreWorker from "./worker?worker&inline";

type Core = typeof core;
type Name = {
  [K in keyof Core]: Core[K] extends (...args: never) => unknown ? K : never;
}[keyof Core];

export interface CallOptions {
  signal: AbortSignal;
  onProgress?: (done: number, total: number) => void;
}

interface Call extends CallOptions {
  name: string;
  args: unknown[];
  resolve: (value: never) => void;
  reject: (error: unknown) => void;
}

/** One for each side. */
const WORKERS_MAX = 2;
/** Starting a worker costs more than letting a short call finish. */
const GRACE_MS = 120;

const waiting: Call[] = [];
const idle: Worker[] = [];
let busy = 0;

/**
 * Calls `name` from `#core`, with a progress listener after `args`. An aborted call rejects, unless
 * it is already running and finishes within a moment.
 */
export function callCore<N extends Name>(
  name: N,
  args: Parameters<Core[N]>,
  options: CallOptions,
): Promise<ReturnType<Core[N]>> {
  return new Promise((resolve, reject) => {
    waiting.push({ name, args, resolve, reject, ...options });
    dispatch();
  });
}

function dispatch(): void {
  while (busy < WORKERS_MAX) {
    const call = waiting.shift();
    if (!call) return;
    try {
      call.signal.throwIfAborted();
      start(idle.pop() ?? spawn(), call);
    } catch (error) {
      call.reject(error);
    }
  }
}

/** Starts the workers while the first screen is drawn. */
export function warmUp(): void {
  while (idle.length < WORKERS_MAX) idle.push(spawn());
}

function spawn(): Worker {
  const worker = new CoreWorker();
  worker.postMessage(parts.module);
  return worker;
}

function start(worker: Worker, call: Call): void {
  let graceTimer: ReturnType<typeof setTimeout> | undefined;
  const finish = (reusable: boolean): void => {
    clearTimeout(graceTimer);
    call.signal.removeEventListener("abort", onAbort);
    worker.onmessage = worker.onerror = worker.onmessageerror = null;
    if (reusable) idle.push(worker);
    else worker.terminate();
    busy--;
    dispatch();
  };
  const fail = (error: unknown, reusable: boolean): void => {
    call.reject(error);
    finish(reusable);
  };
  const onAbort = (): void => {
    graceTimer = setTimeout(() => fail(call.signal.reason, false), GRACE_MS);
  };

  busy++;
  call.signal.addEventListener("abort", onAbort);
  worker.onerror = (event) => fail(new Error(event.message ?? "Worker"), false);
  worker.onmessageerror = () => fail(new Error("Worker"), false);
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
    if (data.type === "progress") {
      call.onProgress?.(data.done, data.total);
    } else if (data.type === "result") {
      call.resolve(data.value as never);
      finish(true);
    } else {
      // After a panic the core's memory cannot be trusted; after a refusal it can.
      fail(Object.assign(new Error(data.message), { problem: data.problem }), !!data.problem);
    }
  };
  worker.postMessage({ name: call.name, args: call.args });
}
