// Runs the built command, as a user would.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const BIN = fileURLToPath(new URL("../../dist/node/bin.js", import.meta.url));

export const INSTANT = ["--charge-min-ms", "0", "--charge-max-ms", "0"];
export const CALM = ["--lose-request", "0", "--lose-response", "0"];

export function execute(program: string, args: string[], options = {}) {
  return new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
    execFile(program, args, options, (error, stdout, stderr) =>
      resolve({ code: error ? Number(error.code ?? 1) : 0, stdout, stderr }),
    );
  });
}

export const riprova = (...args: string[]) => execute(process.execPath, [BIN, ...args]);

/** `riprova room`, kept to this machine. `link` is the one that steers it. */
export async function startRoom() {
  const child = spawn(process.execPath, [BIN, "room", "--port", "0", "--host", "127.0.0.1"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [banner] = await once(child.stdout, "data");
  const [link = "", url = "", key = ""] = /(http:\S+)#\/room\?key=(\w+)/.exec(banner) ?? [];
  return { link, url, key, stop: () => void child.kill() };
}

export async function startServer(flags: string[] = [], bin = BIN) {
  const child = spawn(process.execPath, [bin, "serve", "--port", "0", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(createInterface(child.stdout), "line");
  const url: string = /http:\S+/.exec(line)?.[0] ?? "";
  const get = async (path: string) => (await fetch(url + path)).json();
  return {
    url,
    port: new URL(url).port,
    payments: `${url}api/payments`,
    ledger: () => get("api/ledger"),
    live: () => get("api/live"),
    configure: (settings: object) =>
      fetch(`${url}api/settings`, { method: "POST", body: JSON.stringify(settings) }),
    stop: () => void child.kill(),
  };
}

export type Server = Awaited<ReturnType<typeof startServer>>;
