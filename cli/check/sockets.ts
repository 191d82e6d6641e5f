// The HTTP between Riprova and the program. Every connection is to a loopback address.
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { request, type ServerResponse } from "node:http";
import { connect, createServer, isIP, type Socket } from "node:net";
import type { HostResponse } from "../core.ts";
import { publicCharge, sendReply } from "../serve/payments.ts";
import { sendJson } from "../serve/problems.ts";

/** Below the ports that systems lend to outgoing connections, one of which could take ours. */
const PORTS = [15_000, 23_500] as const;
/** Each has a twin this far above it. */
const TWIN_DISTANCE = PORTS[1] - PORTS[0];
const ANSWER_BYTES_KEPT = 256 * 1024;

export interface Address {
  host: string;
  port: number;
}

export function hostHeader({ host, port }: Address): string {
  return `${isIP(host) === 6 ? `[${host}]` : host}:${port}`;
}

/**
 * A port stays free until the program has started, and a check that runs beside this one could
 * choose it meanwhile. So whoever holds its twin has it, until Riprova exits.
 */
export async function reservePort(): Promise<number> {
  for (;;) {
    const port = randomInt(...PORTS);
    const twin = createServer().listen(port + TWIN_DISTANCE, "127.0.0.1");
    try {
      await once(twin, "listening");
      if (!(await findListener(port))) return port;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    }
  }
}

/** Where something listens on this port. A name is never looked up: it could lead anywhere. */
export async function findListener(port: number, name = "localhost"): Promise<Address | undefined> {
  for (const host of isIP(name) ? [name] : ["127.0.0.1", "::1"]) {
    const socket = await open({ host, port });
    socket?.destroy();
    if (socket) return { host, port };
  }
  return undefined;
}

/** `undefined` if nothing takes the connection. */
export async function open(address: Address): Promise<Socket | undefined> {
  // An error before the request is sent leaves the socket destroyed, which `post` sees.
  const socket = connect({ ...address, noDelay: true }).on("error", () => {});
  return once(socket, "connect").then(
    () => socket,
    () => undefined,
  );
}

/** It follows no redirect. The last byte waits for `cue`. With no status, the connection failed. */
export function post(
  socket: Socket | undefined,
  path: string,
  headers: Record<string, string>,
  body: string,
  cue?: Promise<unknown>,
): Promise<{ status?: number | undefined; body: string }> {
  return new Promise((resolve) => {
    const failed = (): void => resolve({ body: "" });
    if (!socket?.writable) return failed();
    const options = { path, headers, method: "POST", createConnection: () => socket };
    const sent = request(options, (answer) => {
      let text = "";
      answer.setEncoding("utf8").on("data", (chunk: string) => {
        if (text.length < ANSWER_BYTES_KEPT) text += chunk;
      });
      answer
        .on("end", () => resolve({ status: answer.statusCode, body: text }))
        .on("error", failed);
    });
    sent.on("error", failed);
    if (!cue) return void sent.end(body);
    const bytes = Buffer.from(body);
    // Straight to the socket, which takes the least time from one request to the next.
    const finish = (): void => void cue.then(() => socket.write(bytes.subarray(-1)));
    sent.setHeader("Content-Length", bytes.length).end(bytes.subarray(0, -1), finish);
  });
}

export function respond(to: ServerResponse, response: HostResponse): void {
  // Some clients silently send a request again when a reused connection drops.
  to.setHeader("Connection", "close");
  switch (response.type) {
    case "drop":
      to.destroy();
      break;
    case "practice":
      sendReply(to, response.reply);
      break;
    case "ledger":
      sendJson(to, { ...response.ledger, charges: response.ledger.charges.map(publicCharge) });
      break;
    case "plain":
      if (response.retryAfter !== null) to.setHeader("Retry-After", response.retryAfter);
      to.statusCode = response.status;
      to.setHeader("Content-Type", response.contentType).end(response.body);
  }
}
