// One process of the user's program, with all that it starts.
import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { constants } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { Worker } from "node:worker_threads";
import type { Pause } from "./pauser.ts";

const IS_WINDOWS = process.platform === "win32";
const OUTPUT_BYTES_KEPT = 8192;
const OUTPUT_LINES_SHOWN = 30;
/** How long a signal has to work. */
const GRACE_MS = 1500;

let pauser: Worker | undefined;
const alive = new Set<Program>();
process.on("exit", () => {
  for (const program of alive) program.signal("SIGKILL");
});

/** Asks first, so that a launcher such as `docker run` can pass the request on. */
export async function endAllPrograms(): Promise<void> {
  await Promise.all([...alive].map((program) => program.end("SIGTERM")));
}

export class Program {
  /** Its exit code, as a shell gives it. It rejects if the program cannot be started. */
  readonly exited: Promise<number>;
  /** Its children have let go of its output too. */
  readonly closed: Promise<unknown>;
  /** The end of its standard output alone. */
  printed: Buffer = Buffer.alloc(0);
  #output: Buffer = Buffer.alloc(0);
  readonly #child: ChildProcess;

  /** A string is for the shell, and so is a single word with spaces in it, such as `"npm start"`. */
  constructor(command: string | string[], env: NodeJS.ProcessEnv = {}) {
    const [file = "", ...args] = [command].flat();
    const isLine = command === file || (args.length === 0 && /\s/.test(file) && !existsSync(file));
    // Windows starts a .cmd file, such as npm, only through its shell.
    const line = isLine ? file : [file, ...args].map(quoted).join(" ");
    const shell = isLine || IS_WINDOWS;
    const child = spawn(shell ? line : file, shell ? [] : args, {
      env: { ...process.env, ...withoutProxy(), ...env },
      stdio: ["ignore", "pipe", "pipe"],
      // A group of its own, which one signal reaches whole.
      detached: !IS_WINDOWS,
      shell,
    });
    this.#child = child;
    alive.add(this);
    child.stdout.on("data", (chunk: Buffer) => {
      this.printed = tail(this.printed, chunk);
    });
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk: Buffer) => {
        this.#output = tail(this.#output, chunk);
      });
    }
    this.closed = new Promise((resolve) => child.on("close", resolve));
    this.exited = new Promise((resolve, reject) => {
      child.on("error", reject);
      child.on("exit", (code, signal) =>
        resolve(code ?? 128 + constants.signals[signal ?? "SIGKILL"]),
      );
    });
  }

  /** The last of what it printed, with nothing that could steer a terminal. */
  get output(): string {
    const plain = stripVTControlCharacters(this.#output.toString()).replace(/[^\P{Cc}\n\t]/gu, "");
    return plain.trimEnd().split("\n").slice(-OUTPUT_LINES_SHOWN).join("\n");
  }

  /** What is still there after `first` is killed. */
  async end(first: NodeJS.Signals): Promise<void> {
    const { pid, exitCode, signalCode } = this.#child;
    if (!alive.has(this)) return;
    // A child can leave the group, but it is a child for as long as its parent lives.
    const strays = pid && exitCode === null && signalCode === null ? await descendants(pid) : [];
    for (const signal of new Set([first, "SIGKILL"] as const)) {
      this.signal(signal, strays);
      await Promise.race([this.closed, sleep(GRACE_MS)]);
    }
    alive.delete(this);
  }

  /** It resolves once that is done. Windows has no such signal, so there the program runs on. */
  async pauseAt(atUs: number): Promise<void> {
    const group = this.#child.pid;
    if (IS_WINDOWS || group === undefined) return;
    pauser ??= new Worker(new URL("pauser.js", import.meta.url));
    pauser.postMessage({ group, atUs } satisfies Pause);
    await once(pauser, "message");
  }

  resume(): void {
    if (!IS_WINDOWS) this.signal("SIGCONT");
  }

  signal(signal: NodeJS.Signals, strays: number[] = []): void {
    const { pid } = this.#child;
    if (pid === undefined) return;
    if (IS_WINDOWS)
      return void spawn("taskkill", ["/pid", `${pid}`, "/t", "/f"], { stdio: "ignore" });
    for (const target of [-pid, ...strays]) {
      try {
        process.kill(target, signal);
      } catch {
        // It has ended already.
      }
    }
  }
}

function quoted(word: string): string {
  return /[\s&|<>^]/.test(word) ? `"${word}"` : word;
}

function tail(kept: Buffer, chunk: Buffer): Buffer {
  return Buffer.concat([kept, chunk.subarray(-OUTPUT_BYTES_KEPT)]).subarray(-OUTPUT_BYTES_KEPT);
}

/** Many clients would send even a request for this machine through the company's proxy. */
function withoutProxy(): Record<string, string> {
  const known = process.env.no_proxy ?? process.env.NO_PROXY;
  const hosts = known === "*" ? known : [known, "127.0.0.1"].filter(Boolean).join(",");
  return { NO_PROXY: hosts, no_proxy: hosts };
}

/** Those that have left the group. None where there is no `ps`. */
async function descendants(root: number): Promise<number[]> {
  const table = await new Promise<string>((resolve) => {
    execFile("ps", ["-A", "-o", "pid=,ppid=,pgid="], (_, printed) => resolve(printed));
  });
  const rows = table.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  const family = [{ pid: root, group: root }];
  for (const parent of family) {
    for (const [pid = 0, ppid, group = 0] of rows)
      if (ppid === parent.pid) family.push({ pid, group });
  }
  return family.filter(({ group }) => group !== root).map(({ pid }) => pid);
}
