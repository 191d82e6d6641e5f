// `fetch`, as the code sees it.
import type { CodeRequest, Settlement } from "#core";
import { Blob, type Interruption, Request, Response, received } from "./bodies";
import { type Outgoing, outgoing } from "./outgoing";
import type { Wire } from "./wire";

type Reply = Settlement & { type: "response" };

function toResponse(reply: Reply, url: string, interruption?: Interruption): Response {
  // From a plain object, Chromium makes a response several times faster than from `Headers`.
  const headers: Record<string, string> = { "content-type": reply.contentType };
  if (reply.retryAfter !== null) headers["retry-after"] = reply.retryAfter;
  const response = new Response(reply.body ?? "", { status: reply.status, headers });
  return received(response, url, interruption);
}

export function httpGlobals(wire: Wire): object {
  const { monitor } = wire;
  const drop = (): Promise<never> =>
    Promise.reject(monitor.meant(new TypeError("Failed to fetch")));

  /** Waits for the network's reply, unless the signal aborts first. */
  const abortable = <T>(
    request: CodeRequest,
    signal: Outgoing["signal"],
    onReply: (reply: Settlement) => T | Promise<T>,
  ): Promise<T> =>
    new Promise((resolve, reject) => {
      if (signal?.aborted) {
        wire.request({ type: "aborted-fetch" }, () => reject(signal.reason));
        return;
      }
      const withdraw = wire.request(request, (reply) => {
        signal?.removeEventListener("abort", abort);
        resolve(onReply(reply));
      });
      const abort = (): void => {
        withdraw();
        reject(signal?.reason);
      };
      signal?.addEventListener("abort", abort);
    });

  const send = ({ http, signal }: Outgoing): Promise<Response> =>
    abortable({ type: "fetch", http }, signal, (reply) => {
      if (reply.type !== "response") return drop();
      if (reply.body !== null) return toResponse(reply, http.url);
      const stall = async (): Promise<never> => {
        signal?.throwIfAborted();
        return abortable({ type: "stalled-body" }, signal, drop);
      };
      return toResponse(reply, http.url, reply.stalls ? stall : drop);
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
