// `fetch`, as the code sees it.
import type { Settlement } from "#core";
import { Blob, Request, Response, received } from "./bodies";
import type { Monitor } from "./monitor";
import { type Outgoing, outgoing } from "./outgoing";
import type { Wire } from "./wire";

const networkError = (monitor: Monitor): Error => monitor.meant(new TypeError("Failed to fetch"));

function toResponse(
  reply: Settlement & { type: "response" },
  url: string,
  monitor: Monitor,
): Response {
  // From a plain object, Chromium makes a response several times faster than from `Headers`.
  const headers: Record<string, string> = { "content-type": reply.contentType };
  if (reply.retryAfter !== null) headers["retry-after"] = reply.retryAfter;
  const failure = reply.body === null ? networkError(monitor) : undefined;
  return received(new Response(reply.body ?? "", { status: reply.status, headers }), url, failure);
}

export function httpGlobals(wire: Wire): object {
  const { monitor } = wire;
  const send = ({ http, signal }: Outgoing): Promise<Response> =>
    new Promise((resolve, reject) => {
      if (signal?.aborted) {
        wire.request({ type: "aborted-fetch" }, () => reject(signal.reason));
        return;
      }
      const withdraw = wire.request({ type: "fetch", http }, (reply) => {
        signal?.removeEventListener("abort", abort);
        if (reply.type === "response") resolve(toResponse(reply, http.url, monitor));
        else reject(networkError(monitor));
      });
      const abort = (): void => {
        withdraw();
        reject(signal?.reason);
      };
      signal?.addEventListener("abort", abort);
    });
  const fetch = (input: RequestInfo | URL, init?: RequestInit): Promise<Response> => {
    try {
      return send(outgoing(input, init));
    } catch (error) {
      // The code's `.catch` would take this for a network error.
      return Promise.reject(monitor.saw(error, monitor.line));
    }
  };
  return { fetch, Request, Response, Blob };
}
