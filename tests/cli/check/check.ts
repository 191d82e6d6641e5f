// Runs `riprova check` on a program, with a folder of its own for a store.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, vi } from "vitest";
import { BIN, execute } from "../riprova.ts";

// They mostly wait.
vi.setConfig({ maxConcurrency: 5, testTimeout: 300_000 });

const folders = mkdtempSync(join(tmpdir(), "riprova-check-"));
afterAll(() => rmSync(folders, { recursive: true, force: true }));

// Hundreds of processes start here, and none uses TLS. Reading a bundle of certificates would
// triple the cost of starting each.
vi.stubEnv("NODE_EXTRA_CA_CERTS", undefined);

export const newFolder = () => mkdtempSync(join(folders, "store-"));
export const programFile = (name: string) =>
  fileURLToPath(new URL(`programs/${name}`, import.meta.url));

/** `changes` are the words that the program takes. */
export function program(name: string, changes = "") {
  return ["--", process.execPath, programFile(`${name}.mjs`), ...changes.split(" ")];
}

export function run(args: string[], env = {}) {
  const options = { env: { ...process.env, LC_ALL: "C", STORE: newFolder(), ...env } };
  return execute(process.execPath, [BIN, "check", ...args], options);
}

export async function check(args: string[], env = {}) {
  const { code, stdout, stderr } = await run(["--json", ...args], env);
  const { checks: all = [], error, output } = JSON.parse(stdout || "{}");
  // Waits may go untimed on a busy machine. The core's own tests judge made-up waits.
  const checks = all.filter(({ reason }) => !/too busy to time|on a quiet machine/.test(reason));
  const wasTooBusy = checks.length < all.length;
  const named = (wanted: string) =>
    checks.filter(({ result }) => result === wanted).map(({ name }) => name);
  const reasons = checks.map(({ reason }) => reason ?? "").join("\n");
  return {
    code,
    failed: named("fail"),
    skipped: named("skipped"),
    reasons,
    error,
    output,
    stderr,
    wasTooBusy,
  };
}
