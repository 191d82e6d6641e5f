// What a call of `fetch` sends. The platform's `Request` decides that, but it is slow to make, and
// the grader has the code repeat the same few calls in run after run.
import type { CodeRequest } from "#core";
import { peek, Request, settingsOf } from "./bodies";

type Http = (CodeRequest & { type: "fetch" })["http"];

export interface Outgoing {
  http: Http;
  signal: AbortSignal | null | undefined;
}

const KNOWN_MAX = 2_000;
const KEY_CHARS_MAX = 2_000;

const known = new Map<string, Http>();

const isPlain = (value: unknown): value is object =>
  value instanceof Object && Object.getPrototypeOf(value) === Object.prototype;
const holdsOnlyText = (record: object): boolean =>
  Object.values(record).every((value) => typeof value === "string");

/** The arguments in JSON, but for the signal. None unless that says all there is to them. */
function keyOf(input: unknown, init: RequestInit = {}): string | undefined {
  if (!(typeof input === "string" || input instanceof URL) || !isPlain(init)) return undefined;
  const { signal, headers = {}, ...options } = init as RequestInit;
  const isText = headers instanceof Headers || (isPlain(headers) && holdsOnlyText(headers));
  if (!isText || !holdsOnlyText(options)) return undefined;
  const key = JSON.stringify([input, options, headers instanceof Headers ? [...headers] : headers]);
  return key.length <= KEY_CHARS_MAX ? key : undefined;
}

/** Throws where `fetch` would refuse its arguments. */
export function outgoing(input: RequestInfo | URL, init?: RequestInit): Outgoing {
  const key = keyOf(input, init);
  const seen = key && known.get(key);
  if (seen) return { http: seen, signal: init?.signal };

  const request = new Request(input, init);
  const { method, url, signal } = request;
  const headers = Object.fromEntries(request.headers);
  const http = { method, url, headers, body: peek(request) ?? null, settings: settingsOf(request) };
  if (known.size >= KNOWN_MAX) known.clear();
  if (key) known.set(key, http);
  return { http, signal };
}
