import type { Problem } from "#core";

/** A worker is first sent the compiled core, then one call at a time. */
export type ToWorker = WebAssembly.Module | { name: string; args: unknown[] };

export type FromWorker =
  | { type: "progress"; done: number; total: number }
  | { type: "result"; value: unknown }
  | { type: "error"; message: string; problem: Problem | undefined };

/** The reason for a refusal by the core, as opposed to a failure. */
export function problemOf(error: unknown): Problem | undefined {
  return (error as { problem?: Problem } | undefined)?.problem;
}
