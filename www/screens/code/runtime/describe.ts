// The learner's values, as text.
import { peek } from "./bodies";

/** As the console shows it. */
export function show(value: unknown): string {
  if (typeof value === "string") return value;
  if (value instanceof Response) return `Response ${value.status}`;
  if (value instanceof Headers) return show(Object.fromEntries(value));
  if (value instanceof Map || value instanceof Set) return show([...value]);
  // Converting it would count as taking it for its value, and logging one is harmless.
  if (value instanceof Promise) return "[object Promise]";
  try {
    const plain = typeof value === "object" && !(value instanceof Error);
    return plain ? JSON.stringify(value) : String(value);
  } catch {
    return "[object]";
  }
}

function visible(_: string, value: unknown): unknown {
  if (value instanceof Response) {
    return { status: value.status, body: peek(value), bodyUsed: value.bodyUsed };
  }
  if (!(value instanceof Error)) return value;
  // A class such as `PaymentDeclinedError` speaks to the caller too.
  const className = value.constructor.name.replace(/\B[A-Z]/g, " $&");
  return { ...value, className, error: String(value) };
}

/** In JSON for the grader, with what responses and errors hold. `null` if there is no value. */
export function describeValue(value: unknown): string | null {
  if (value === undefined || value === null) return null;
  try {
    return JSON.stringify(value, visible) ?? "{}";
  } catch {
    // It holds itself, or a BigInt.
    const { status, statusCode } = Object(value);
    return JSON.stringify({ status: Number(status ?? statusCode), text: show(value) });
  }
}
