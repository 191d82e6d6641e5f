// Installs what is missing. Each tool is taken from PATH, else from the cache, else from
// conda-forge where micromamba exists, else from rustup, crates.io, npm or its maker.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  addToPath,
  ask,
  attempt,
  cache,
  fail,
  findChromium,
  findHeadlessShell,
  findPython,
  root,
  run,
  WASM_TARGET,
  which,
} from "./tools.mjs";

const conda = join(cache, "conda");
const isWindows = process.platform === "win32";
const DOWNLOAD = { minutes: 10 };

/** @type {(name: string) => string} */
const read = (name) => readFileSync(join(root, name), "utf8");

/**
 * Tries each way of getting a tool until `ready` holds.
 * @param {string} tool
 * @param {() => unknown} ready
 * @param {(() => unknown)[]} ways
 */
export function ensure(tool, ready, ...ways) {
  for (const way of ways) {
    if (ready()) return;
    way();
  }
  if (!ready()) fail(`could not install ${tool}. Install it, put it on PATH and try again.`);
}

/**
 * @param {"first" | "last"} place Rust goes first, to hide a toolchain that lacks wasm32.
 * @param {string[]} names Packages in environment.yml.
 */
function fromConda(place, ...names) {
  const specs = [...read("environment.yml").matchAll(/- (([\w-]+).*)/g)]
    .filter((line) => names.includes(line[2] ?? ""))
    .map((line) => line[1] ?? "");
  return [
    () => addToPath(join(conda, isWindows ? "Library" : "", "bin"), place),
    () => {
      if (!which("micromamba")) return;
      const verb = existsSync(join(conda, "conda-meta")) ? "install" : "create";
      attempt("micromamba", [verb, "-y", "-p", conda, "-c", "conda-forge", ...specs], DOWNLOAD);
    },
  ];
}

/**
 * @param {string} folder
 * @param {string[]} crate
 */
function fromCrates(folder, ...crate) {
  return [
    () => addToPath(join(cache, folder, "bin"), "first"),
    () => attempt("cargo", ["install", "--locked", "--root", join(cache, folder), ...crate]),
  ];
}

/** @param {string} spec */
function fromNpm(spec) {
  const prefix = join(cache, "npm");
  // `npm install -g` and `npm pack --dry-run` pass their flags on to the scripts they run.
  const flags = ["--prefix", prefix, "--no-global", "--no-dry-run", "--ignore-scripts"];
  return [
    () => addToPath(join(prefix, "node_modules", ".bin"), "first"),
    () => attempt("npm", ["install", ...flags, spec], DOWNLOAD),
  ];
}

/** @param {string[]} names */
export function fromApt(...names) {
  return () => {
    if (process.getuid?.() !== 0 || !which("apt-get")) return;
    const options = { ...DOWNLOAD, env: { DEBIAN_FRONTEND: "noninteractive" } };
    attempt("apt-get", ["update", "-qq"], options);
    attempt("apt-get", ["install", "-qq", "-y", "--no-install-recommends", ...names], options);
  };
}

/** @param {string} build A browser or driver and its version, as @puppeteer/browsers names it. */
function fromMaker(build) {
  return () => {
    ensure("@puppeteer/browsers", () => which("browsers"), ...fromNpm("@puppeteer/browsers@2"));
    const args = ["install", build, "--path", join(cache, "browsers"), "--format", "{{path}}"];
    console.log(`Downloading ${build}…`);
    addToPath(dirname(run("browsers", args, { ...DOWNLOAD, capture: true })), "first");
  };
}

function rustIsReady() {
  const needed = Number(/rust-version = "1\.(\d+)/.exec(read("Cargo.toml"))?.[1]);
  const found = Number(ask("rustc", "--version").split(".")[1]);
  const library = ask("rustc", "--print", "target-libdir", "--target", WASM_TARGET);
  return found >= needed && existsSync(library);
}

/** @param {string[]} args */
const rustup = (...args) => which("rustup") && attempt("rustup", args, DOWNLOAD);

export function setUpPackages() {
  const stamp = join(root, "node_modules", ".lockfile-hash");
  // npm picks the bundler's and the linter's binaries by Node's version and by the platform.
  const hash = createHash("sha256")
    .update(`${process.version} ${process.platform} ${process.arch}`)
    .update(read("package-lock.json"))
    .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;
  const flags = ["--include=dev", "--no-global", "--no-dry-run", "--ignore-scripts"];
  const quiet = ["--no-audit", "--no-fund", "--loglevel=error"];
  run("npm", ["ci", "--prefix", root, ...flags, ...quiet], DOWNLOAD);
  writeFileSync(stamp, hash);
}

/**
 * @param {string} crate
 * @param {string} lockFile
 * @returns {string}
 */
export function lockedVersion(crate, lockFile) {
  const entry = new RegExp(`name = "${crate}"\\s+version = "(.+)"`).exec(read(lockFile));
  return entry?.[1] ?? fail(`${lockFile} does not list ${crate}.`);
}

/** The command and the crate must be the very same version. */
export function hasWasmBindgen() {
  const found = ask("wasm-bindgen", "--version").split(" ")[1];
  return found === lockedVersion("wasm-bindgen", "Cargo.lock");
}

export function setUpRust() {
  ensure(
    `Rust with the ${WASM_TARGET} target (https://rustup.rs)`,
    rustIsReady,
    ...fromConda("first", "rust", `rust-std-${WASM_TARGET}`),
    () => rustup("target", "add", WASM_TARGET),
    () => {
      rustup("toolchain", "install", "stable", "--no-self-update", "--target", WASM_TARGET);
      process.env.RUSTUP_TOOLCHAIN = "stable";
    },
  );
}

export function setUpOptimiser() {
  ensure(
    "wasm-opt (binaryen 121 or later)",
    () => Number(/\d+/.exec(ask("wasm-opt", "--version"))?.[0]) >= 121,
    ...fromConda("first", "binaryen"),
    ...fromNpm("binaryen@121"),
  );
}

export function setUpChromium() {
  const apt = fromApt("chromium", "chromium-driver", "fonts-liberation");
  ensure("Chromium", findChromium, apt, fromMaker("chrome@stable"));
}

/** `wasm-pack test` needs the test runner that comes with the whole wasm-bindgen command. */
export function setUpWasmBindgen() {
  const version = lockedVersion("wasm-bindgen", "Cargo.lock");
  // Optimising it would take minutes, to save seconds.
  const quickly = ["--debug", "--config", "profile.dev.debug=false"];
  ensure(
    `wasm-bindgen ${version}`,
    hasWasmBindgen,
    ...fromCrates(`wasm-bindgen-${version}`, `wasm-bindgen-cli@${version}`, ...quickly),
  );
}

/** The linters, browsers, drivers and real HTTP clients that only the tests need. */
export function setUpTests() {
  ensure(
    "clippy and rustfmt",
    () => ask("cargo", "clippy", "--version") && ask("cargo", "fmt", "--version"),
    () => rustup("component", "add", "clippy", "rustfmt"),
  );
  ensure(
    "wasm-pack",
    () => which("wasm-pack"),
    ...fromConda("last", "wasm-pack"),
    ...fromCrates("wasm-pack", "wasm-pack"),
  );
  ensure(
    "geckodriver",
    () => which("geckodriver"),
    ...fromConda("last", "geckodriver"),
    ...fromCrates("geckodriver", "geckodriver"),
  );
  setUpChromium();
  // It may stay missing: the page's tests then use the whole browser, and take longer.
  if (!findHeadlessShell()) fromApt("chromium-headless-shell")();
  // On Windows, Chrome opens a window instead of answering.
  const chromium = isWindows ? "" : ask(findChromium() ?? "", "--version");
  const major = /(\d+)\./.exec(chromium)?.[1] ?? "stable";
  ensure(
    "chromedriver",
    () => which("chromedriver"),
    fromApt("chromium-driver"),
    fromMaker(`chromedriver@${major}`),
  );
  ensure(
    "Firefox",
    () => which("firefox"),
    ...fromConda("last", "firefox"),
    fromMaker("firefox@stable"),
  );
  // Elsewhere the WebKit tests are skipped: only the Linux port can be installed and driven.
  if (process.platform === "linux") {
    ensure(
      "WebKitWebDriver and Xvfb (on Debian and Ubuntu: webkit2gtk-driver and xvfb)",
      () => which("WebKitWebDriver") && which("Xvfb"),
      fromApt("webkit2gtk-driver", "xvfb"),
    );
  }
  ensure("curl", () => which("curl"), fromApt("curl"));
  // Without micromamba it may stay missing, and its tests are skipped.
  for (const way of fromConda("last", "powershell")) if (!which("pwsh")) way();
  ensure("Python 3", findPython, fromApt("python3", "python3-pip"));
  const python = findPython() ?? "";
  const target = join(cache, "python");
  const pip = ["-m", "pip", "install", "--quiet", "--upgrade", "--target", target, "urllib3>=2"];
  ensure(
    "urllib3 2 for Python",
    () => ask(python, "-c", "import urllib3; print(urllib3.request)"),
    () => Object.assign(process.env, { PYTHONPATH: target }),
    () => attempt(python, pip, DOWNLOAD),
  );
}
