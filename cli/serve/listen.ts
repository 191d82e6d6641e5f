// `riprova serve` and `riprova room`: from their options to a listening server.
import { spawn } from "node:child_process";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { networkInterfaces } from "node:os";
import { take, UsageError } from "../arguments.ts";
import { freshSeed, PracticeServer } from "../core.ts";
import { roomRoutes } from "../room/routes.ts";
import { isLoopback, isWildcard } from "./guard.ts";
import { createHost } from "./routes.ts";

export const DEFAULT_HOST = "127.0.0.1";
/** Phones must reach a room, so asking for one is asking to listen on every network. */
export const ROOM_HOST = "0.0.0.0";
export const DEFAULT_PORT = 4290;

/** The options are fine, but this machine will not let us listen there. */
export class ListenError extends Error {}

/** Starts the server, and returns what to tell the user. */
export async function serve(
  values: URLSearchParams,
  openBrowser: boolean,
  hasRoom: boolean,
): Promise<string> {
  const port = readPort(take(values, "port"));
  const host = readHost(take(values, "host") ?? (hasRoom ? ROOM_HOST : DEFAULT_HOST));
  const practice = new PracticeServer(freshSeed());
  practice.configure(values.toString());

  // Asked each time, since a laptop may move to a hotspot while the server runs.
  const forClass = (): string[] =>
    classAddresses(bound.address).map((address) => urlOf(address, bound.port));
  const room = hasRoom ? roomRoutes(forClass) : undefined;
  const server = createHost(practice, host, room?.routes);
  try {
    await once(server.listen({ port, host, backlog: 4096 }), "listening");
  } catch (error) {
    throw new ListenError(explain(error as NodeJS.ErrnoException, host, port));
  }

  const bound = server.address() as AddressInfo;
  const url = urlOf(isWildcard(bound.address) ? DEFAULT_HOST : bound.address, bound.port);
  const roomUrl = room && `${url}#/room?key=${room.key}`;
  if (openBrowser) open(roomUrl ?? url);
  const percent = Math.round(practice.failureRate() * 100);
  const faults = `${percent}% fail on purpose, seed ${practice.settings().seed}`;
  return [
    `Riprova is at ${url}`,
    `  Live lab      ${url}#/live`,
    `  Practice API  POST ${url}api/payments (${faults})`,
    roomUrl
      ? `  Your room     ${roomUrl}`
      : "  For a room that phones join, run `npm start -- room` or `npx riprova room` instead.",
    ...forClass().map((other) => `  For the class ${other}${room ? "join" : ""}`),
    "Press Ctrl+C to stop.",
  ].join("\n");
}

function readPort(text = String(DEFAULT_PORT)): number {
  if (/^\s*\d+\s*$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new UsageError(`port must be a whole number from 0 to 65535, not ${JSON.stringify(text)}`);
}

function readHost(text: string): string {
  const host = text.replace(/[[\]\s]/g, "").toLowerCase();
  // Node would take an empty host to mean every network.
  if (host === "") throw new UsageError("host must be an address, such as 127.0.0.1 or 0.0.0.0");
  return host;
}

function explain(error: NodeJS.ErrnoException, host: string, port: number): string {
  const advice = "choose another with --port N, or let --port 0 pick a free one";
  if (error.code === "EADDRINUSE") return `port ${port} is already in use: ${advice}`;
  if (error.code === "EACCES") return `you may not listen on port ${port}: ${advice}`;
  return `cannot listen on ${host} (${error.code}): --host takes an address of this machine`;
}

function urlOf(address: string, port: number): string {
  return `http://${address.includes(":") ? `[${address}]` : address}:${port}/`;
}

function classAddresses(bound: string): string[] {
  if (!isWildcard(bound)) return isLoopback(bound) ? [] : [bound];
  const cards = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  return cards
    .filter((card) => card.family === "IPv4" && !card.internal)
    .map((card) => card.address);
}

function open(url: string): void {
  const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer" };
  spawn(openers[process.platform] ?? "xdg-open", [url], { stdio: "ignore", detached: true })
    // With no browser to open, the printed address is enough.
    .on("error", () => {})
    .unref();
}
