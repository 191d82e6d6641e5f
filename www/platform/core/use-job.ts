import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { CallOptions } from "./pool";

export interface Job<T> {
  /** The newest result, which stays on screen while the next is computed. */
  value: T | undefined;
  /** `value` belongs to the present key. */
  fresh: boolean;
  error: unknown;
  busy: boolean;
  cancelled: boolean;
  progress: { done: number; total: number } | undefined;
  cancel(): void;
  restart(): void;
}

interface Outcome<T> {
  ticket: number;
  id: string;
  value?: T;
  error?: unknown;
}

/** Runs `work` whenever `key` changes, cancelling the previous run. A `null` key runs nothing. */
export function useJob<T>(key: string | null, work: (options: CallOptions) => Promise<T>): Job<T> {
  const [round, setRound] = useState(0);
  const id = `${round} ${key}`;
  const [outcome, setOutcome] = useState<Outcome<T>>({ ticket: 0, id: "" });
  const [progress, setProgress] = useState<{ id: string; done: number; total: number }>();
  const [cancelledId, setCancelledId] = useState("");
  const latest = useRef({ ticket: 0, controller: new AbortController() }).current;

  // Not an ordinary effect, which would wait a frame before the work could start.
  useLayoutEffect(() => {
    if (key === null) return;
    const ticket = ++latest.ticket;
    const controller = new AbortController();
    latest.controller = controller;
    setCancelledId("");
    const settle = (result: { value: T } | { error: unknown }): void =>
      setOutcome((shown) => (ticket > shown.ticket ? { ticket, id, ...result } : shown));
    const onProgress = (done: number, total: number): void => {
      if (!controller.signal.aborted) setProgress({ id, done, total });
    };
    work({ signal: controller.signal, onProgress }).then(
      (value) => settle({ value }),
      (error: unknown) => controller.signal.aborted || settle({ error }),
    );
    return () => controller.abort();
  }, [id]);

  const settled = outcome.id === id;
  const cancelled = cancelledId === id && !settled;
  return {
    value: outcome.value,
    fresh: settled && outcome.error === undefined,
    error: outcome.error,
    busy: key !== null && !settled && !cancelled,
    cancelled,
    progress: progress?.id === id ? progress : undefined,
    cancel() {
      latest.controller.abort();
      setCancelledId(id);
    },
    restart: () => setRound(round + 1),
  };
}
