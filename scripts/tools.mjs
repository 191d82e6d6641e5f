// Finding and running programs. Set-up uses this before any npm package is installed.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { satisfies } from "./platform.mjs";

export const root = dirname(dirname(fileURLToPath(import.meta.url)));

/** Tools live outside the checkout, so that a fresh clone does not install them again. */
export const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "riprova");

/** Exists while pkg/ holds an unoptimised core, for which a small page is not worth the wait. */
export const QUICK_MARK = join(root, "pkg", "quick");

export const WASM_TARGET = "wasm32-unknown-unknown";

const EXTENSIONS = process.platform === "win32" ? [".exe", ".cmd"] : [""];

/**
 * The path of the first of these programs that is on PATH.
 * @param {string[]} names
 * @returns {string | undefined}
 */
export function which(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names
    .flatMap((name) => folders.flatMap((dir) => EXTENSIONS.map((end) => join(dir, name + end))))
    .find(existsSync);
}

/** @returns {string | undefined} */
export function findChromium() {
  return (
    process.env.CHROME_BIN ||
    which("chromium", "google-chrome", "chrome", "Google Chrome for Testing", "chromium-browser")
  );
}

/**
 * Chromium without its own interface, on which it spends a second of processor time in each window.
 * @returns {string | undefined}
 */
export function findHeadlessShell() {
  return which("chromium-headless-shell", "chrome-headless-shell");
}

/**
 * Windows calls it `python` or `py`, and its `python3` only opens the app store.
 * @returns {string | undefined}
 */
export function findPython() {
  return ["python3", "python", "py"].find((name) => ask(name, "--version").startsWith("Python 3"));
}

/**
 * @param {string} folder
 * @param {"first" | "last"} place
 */
export function addToPath(folder, place) {
  const parts = [folder, process.env.PATH];
  process.env.PATH = (place === "first" ? parts : parts.reverse()).join(delimiter);
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`riprova: ${message}`);
  process.exit(1);
}

const MINUTES_MAX = 45;

/** @typedef {{ minutes?: number, env?: NodeJS.ProcessEnv, capture?: boolean }} Options */

/**
 * Runs a program in the checkout. It gets no input and a time limit, so it cannot hang the build.
 * @param {string} program
 * @param {string[]} args
 * @param {Options} [options]
 */
export function attempt(program, args, { minutes = MINUTES_MAX, env, capture = false } = {}) {
  const output = capture ? "pipe" : "inherit";
  // Windows starts a .cmd file, such as npm, only through its shell.
  const shell = which(program)?.endsWith(".cmd");
  const line = [program, ...args.map((arg) => `"${arg}"`)].join(" ");
  return spawnSync(shell ? line : program, shell ? [] : args, {
    cwd: root,
    env: { ...process.env, ...env },
    stdio: ["ignore", output, output],
    encoding: "utf8",
    timeout: minutes * 60_000,
    shell,
  });
}

/**
 * Like `attempt`, but a failure ends the script. Returns what was captured.
 * @param {string} program
 * @param {string[]} args
 * @param {Options} [options]
 * @returns {string}
 */
export function run(program, args, options) {
  const { status, error, stdout, stderr } = attempt(program, args, options);
  if (status !== 0) {
    fail(`\`${[program, ...args].join(" ")}\` failed. ${error?.message ?? stderr ?? ""}`);
  }
  return stdout?.trim() ?? "";
}

/**
 * Like `run`, but the script goes on meanwhile.
 * @param {string} program
 * @param {string[]} args
 */
export async function runBeside(program, args) {
  const timeout = MINUTES_MAX * 60_000;
  const child = spawn(program, args, { cwd: root, stdio: ["ignore", 1, 2], timeout });
  const stop = () => child.kill();
  process.on("exit", stop);
  const [status] = await once(child, "exit");
  process.off("exit", stop);
  if (status !== 0) fail(`\`${[program, ...args].join(" ")}\` failed.`);
}

/**
 * What a program prints, or nothing if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 * @returns {string}
 */
export function ask(program, ...args) {
  const { status, stdout } = attempt(program, args, { capture: true, minutes: 1 });
  return status === 0 ? stdout.trim() : "";
}

/**
 * @param {string} name A file in scripts/, without its ending.
 * @param {string[]} args
 */
export function runScript(name, ...args) {
  run(process.execPath, [join(root, "scripts", `${name}.mjs`), ...args]);
}

// On any other Node, npm silently leaves out the bundler's binary and the build dies much later.
const { engines } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
if (!satisfies(process.versions.node, engines.node)) {
  const needed = engines.node.replace(/\^(\d+)(\S+)/g, "$1$2 or a later $1");
  const inWords = needed.replace(/>=(\S+)/, "$1 or later").replaceAll(" ||", ", or");
  fail(`this is Node ${process.versions.node}. Install Node ${inWords}: https://nodejs.org`);
}

addToPath(join(root, "node_modules", ".bin"), "first");
