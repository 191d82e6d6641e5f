// `fetch`, as the code sees it.
import type { Settlement } from "#core";
import { Blob, located, Request, Response } from "./bodies";
import { type Outgoing, outgoing } from "./outgoing";
import type { Wire } from "./wire";

function toResponse(reply: Settlement & { type: "response" }, url: string): Response {
  // From a plain object, Chromium makes a response several times faster than from `Headers`.
  const headers: Record<string, string> = { "content-type": reply.contentType };
  if (reply.retryAfter !== null) headers["retry-after"] = reply.retryAfter;
  return located(new Response(reply.body, { status: reply.status, headers }), url);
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
        if (reply.type === "response") resolve(toResponse(reply, http.url));
        else reject(monitor.meant(new TypeError("Failed to fetch")));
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
