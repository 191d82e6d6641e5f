// `riprova serve`: from its options to a listening server.
import { spawn } from "node:child_process";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { networkInterfaces } from "node:os";
import { take, UsageError } from "../arguments.ts";
import { freshSeed, PracticeServer } from "../core.ts";
import { isLoopback, isWildcard } from "./guard.ts";
import { createHost } from "./routes.ts";

export const DEFAULT_HOST = "127.0.0.1";
export const DEFAULT_PORT = 4290;

/** The options are fine, but this machine will not let us listen there. */
export class ListenError extends Error {}

/** Starts the server, and returns what to tell the user. */
export async function serve(values: URLSearchParams, openBrowser: boolean): Promise<string> {
  const port = readPort(take(values, "port"));
  const host = readHost(take(values, "host"));
  const practice = new PracticeServer(freshSeed());
  practice.configure(values.toString());

  const server = createHost(practice, host);
  try {
    await once(server.listen({ port, host, backlog: 4096 }), "listening");
  } catch (error) {
    throw new ListenError(explain(error as NodeJS.ErrnoException, host, port));
  }

  const bound = server.address() as AddressInfo;
  const url = urlOf(isWildcard(bound.address) ? DEFAULT_HOST : bound.address, bound.port);
  if (openBrowser) open(url);
  const percent = Math.round(practice.failureRate() * 100);
  const faults = `${percent}% fail on purpose, seed ${practice.settings().seed}`;
  return [
    `Riprova is at ${url}`,
    `  Live lab      ${url}#/live`,
    `  Practice API  POST ${url}api/payments (${faults})`,
    ...classAddresses(bound.address).map((other) => `  For the class ${urlOf(other, bound.port)}`),
    "Press Ctrl+C to stop.",
  ].join("\n");
}

function readPort(text = String(DEFAULT_PORT)): number {
  if (/^\s*\d+\s*$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new UsageError(`port must be a whole number from 0 to 65535, not ${JSON.stringify(text)}`);
}

function readHost(text = DEFAULT_HOST): string {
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
