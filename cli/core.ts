import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { initSync } from "#core";

export * from "#core";

/** Through the package's `imports`, which hold in the checkout and once installed. */
export function readOwnFile(name: "#wasm" | "#page" | "#manifest"): Buffer {
  return readFileSync(createRequire(import.meta.url).resolve(name));
}

initSync({ module: readOwnFile("#wasm") });

/** Microseconds since 1970, from a clock that never jumps. */
export function nowUs(): number {
  return Math.round((performance.timeOrigin + performance.now()) * 1000);
}

/**
 * A value as the core reads it. The core reads numbers as people type them, and to some people
 * `15.625` is fifteen thousand. With a fourth decimal it has one reading.
 */
export function toText(value: unknown): string {
  const text = String(value);
  return typeof value === "number" && /\.\d{3}$/.test(text) ? `${text}0` : text;
}

/** Writes values as the query that the core reads. `baseMs` and `base-ms` are the same name. */
export function toQuery(values: object): string {
  const pairs = Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [name.replace(/(?<=[a-z])[A-Z]/g, "-$&"), toText(value)]);
  return new URLSearchParams(pairs).toString();
}

/** Whether the core threw this to refuse some input. */
export function isRefusal(error: unknown): error is Error {
  return error instanceof Error && "problem" in error;
}
