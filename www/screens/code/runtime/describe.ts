// The learner's values and errors, as text for the grader.
import { intendedErrors, peek } from "./http";
import type { Wire } from "./wire";

/** What stack traces call the learner's code. */
export const SOURCE_NAME = "learner.js";

const LINE_CHARS_MAX = 400;
const SLIPS = [ReferenceError, TypeError, SyntaxError, RangeError];

function show(value: unknown): string {
  if (typeof value === "string") return value;
  if (value instanceof Response) return `Response ${value.status}`;
  if (value instanceof Headers) return show(Object.fromEntries(value));
  if (value instanceof Map || value instanceof Set) return show([...value]);
  try {
    const plain =
      typeof value === "object" && !(value instanceof Error || value instanceof Promise);
    return plain ? JSON.stringify(value) : String(value);
  } catch {
    return "[object]";
  }
}

/** An HTTP status, wherever people put one. An object that only says `error` is a failure. */
function statusOf(value: unknown): number | undefined {
  const { status, statusCode, error, errore, ok } = Object(value);
  const given = [status, statusCode].find(
    (code) => Number.isInteger(code) && code >= 200 && code < 600,
  );
  return given ?? (error || errore || ok === false ? 500 : undefined);
}

export function describeValue(value: unknown): unknown[] {
  if (value === undefined || value === null) return [];
  return [statusOf(value), peek(value) || show(value)];
}

export function describeError(error: unknown): [status: unknown, ...uncaught: unknown[]] {
  const line = String(Object(error).stack).split(`${SOURCE_NAME}:`)[1]?.match(/^\d+/);
  const status = statusOf(error);
  const slip = SLIPS.some((kind) => error instanceof kind) && !intendedErrors.has(error as object);
  // Whatever it says, an error is no success.
  return [status && status >= 400 ? status : 500, show(error), line, slip && !status ? "slip" : ""];
}

/** An error class whose instances, when the code makes them itself, are refusals and not slips. */
export function intended<T extends ErrorConstructor>(kind: T): T {
  return new Proxy(kind, {
    construct(...args) {
      const error = Reflect.construct(...args);
      intendedErrors.add(error);
      return error;
    },
  });
}

export function consoleFor(wire: Wire): object {
  const write =
    (level: string) =>
    (...values: unknown[]): void => {
      const text = values.map(show).join(" ").slice(0, LINE_CHARS_MAX);
      // The run is over, and this is the way out of a loop that does nothing but log.
      if (!wire.tell("log", [level, text])) throw new Error("The run has been stopped");
    };
  // `console.table` and the like are all a `log` here.
  return new Proxy(
    {},
    { get: (_, name) => write(name === "warn" || name === "error" ? name : "log") },
  );
}
