import type { FetchAttempt, Strategy } from "#core";
import { retryingFetch, toQuery } from "../core.ts";

export interface RetryOptions {
  /** Counts the first try. Default 5. */
  attempts?: number;
  /** Default `additive`: doubling waits, plus up to one base of jitter. */
  backoff?: Strategy;
  /** Default 300. */
  baseMs?: number;
  /** The longest backoff. Default 30,000. */
  capMs?: number;
  /** No attempt starts this long after the first. Default 120,000; 0 is no deadline. */
  deadlineMs?: number;
  /** How long each attempt waits for the response's headers. Default 10,000. */
  timeoutMs?: number;
}

export interface RetryInit extends RequestInit {
  /** `false` or 0 makes a single attempt. */
  retry?: RetryOptions | boolean | 0;
  /**
   * Sent on every attempt, which makes a POST safe to repeat if the server honours keys.
   * `true` makes a random one. Store your own if the payment may be resumed after a restart.
   */
  idempotencyKey?: string | boolean;
  /** Called after each attempt, and not waited for. Whatever it throws or rejects with is ignored. */
  onAttempt?: (attempt: FetchAttempt) => unknown;
  /** Node's way to send through a proxy: a `Dispatcher` from undici. */
  dispatcher?: unknown;
  /** Needed with a stream as the body. */
  duplex?: "half";
}

const KEY_HEADER = "Idempotency-Key";
const RETRY_NAMES = ["attempts", "backoff", "baseMs", "capMs", "deadlineMs", "timeoutMs"];
// biome-ignore format: ours, then the standard's and Node's
const INIT_NAMES = [
  "retry", "idempotencyKey", "onAttempt",
  "body", "cache", "credentials", "dispatcher", "duplex", "headers", "integrity", "keepalive",
  "method", "mode", "priority", "redirect", "referrer", "referrerPolicy", "signal", "window",
];

/** In Node, a request's signal stops firing once the request has been garbage collected. */
const sources = new WeakMap<Request, unknown>();

/**
 * `fetch` with backoff, jitter, a timeout and Retry-After. It resolves with the last response,
 * whatever its status, and rejects if the last attempt got none. A POST or PATCH without a key is
 * never repeated when it may have worked.
 */
export async function fetch(
  input: string | URL | Request,
  init?: RetryInit | null,
): Promise<Response> {
  const request = new Request(input, init ?? undefined);
  sources.set(request, [input, init]);
  const { retry, idempotencyKey, onAttempt } = init ?? {};
  refuseUnknown("fetch", init ?? {}, INIT_NAMES);
  if (onAttempt !== undefined && onAttempt !== null && typeof onAttempt !== "function") {
    throw new TypeError("onAttempt must be a function");
  }
  const query = toQuery({ ...retryOptions(retry), key: applyKey(request, idempotencyKey) });
  return retryingFetch(request, query, onAttempt);
}

function retryOptions(retry: unknown): RetryOptions {
  if (retry === undefined || retry === null || retry === true) return {};
  if (retry === false || retry === 0) return { attempts: 1 };
  // Elsewhere a bare number counts sometimes the retries and sometimes the attempts.
  if (typeof retry !== "object" || Array.isArray(retry)) {
    throw new TypeError("retry must be false, or options such as { attempts: 3 }");
  }
  refuseUnknown("retry", retry, RETRY_NAMES);
  return retry;
}

/** Puts the caller's key on the request, and says where the core should take the key from. */
function applyKey(request: Request, key: unknown): "request" | "fresh" {
  if (key === true) return "fresh";
  if (key === undefined || key === null || key === false) return "request";
  if (typeof key !== "string") throw new TypeError("idempotencyKey must be a string or true");
  if (key.trim() === "") throw new TypeError("idempotencyKey must not be empty");
  const header = request.headers.get(KEY_HEADER);
  request.headers.set(KEY_HEADER, key);
  if (header && header !== request.headers.get(KEY_HEADER)) {
    throw new TypeError(`idempotencyKey differs from the request's ${KEY_HEADER} header`);
  }
  return "request";
}

/** A misspelt option would otherwise vanish, and with it a key or a limit. */
function refuseUnknown(owner: string, options: object, names: string[]): void {
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || names.includes(name)) continue;
    throw new TypeError(`${owner} has no option "${name}". It takes ${names.join(", ")}`);
  }
}
