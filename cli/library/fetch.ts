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
  retry?: RetryOptions;
  /**
   * Sent on every attempt, which makes a POST safe to repeat if the server honours keys.
   * `true` makes a random one. Store your own if the payment may be resumed after a restart.
   */
  idempotencyKey?: string | boolean;
  onAttempt?: (attempt: FetchAttempt) => void;
}

/**
 * `fetch` with backoff, jitter, a timeout and Retry-After. It resolves with the last response,
 * whatever its status, and rejects if the last attempt got none. A POST or PATCH without a key is
 * never repeated when it may have worked.
 */
export async function fetch(
  input: string | URL | Request,
  init: RetryInit = {},
): Promise<Response> {
  const { retry, idempotencyKey, onAttempt, ...standard } = init;
  const request = new Request(input, standard);
  if (typeof idempotencyKey === "string") {
    if (idempotencyKey.trim() === "") throw new TypeError("idempotencyKey must not be empty");
    request.headers.set("Idempotency-Key", idempotencyKey);
  }
  const key = idempotencyKey === true ? "fresh" : "request";
  return retryingFetch(request, toQuery({ ...retry, key }), onAttempt);
}
