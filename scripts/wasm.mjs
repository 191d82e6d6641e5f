// Builds the core into pkg/. `--quick` trades size and speed for an incremental build.
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { setUpGlue } from "./glue.mjs";
import { setUpOptimiser, setUpRust } from "./setup.mjs";
import { ask, QUICK_MARK, root, run, runScript, WASM_TARGET } from "./tools.mjs";

const { quick } = parseArgs({ options: { quick: { type: "boolean" } } }).values;

const WHOLE = join(root, "pkg", "riprova_bg.wasm");
const FOR_PAGE = join(root, "pkg", "page.wasm");
const STAMP = join(root, "pkg", "source-hash");

/** Exports that only cli/ calls. The page's copy of the core goes without them. */
const NODE_ONLY =
  /^(__wbg_)?(programchecker_|practiceserver_|practiceticket_|roomhandle_|storehandle_|storeclaim_|cliOptions$)/;

/**
 * Copies of a generic function compress well only while they are not merged into their callers.
 * This saves about 25 kB. The herd's loop asks for its inlining with `#[inline(always)]`.
 */
const LESS_INLINING = ["-Cllvm-args=-inline-threshold=15", "-Cllvm-args=-inlinehint-threshold=45"];

/**
 * Nothing prints a panic in WebAssembly, so the file and line of each overflow check are 8 kB that
 * nobody can read. The flag is not stable yet, and the variable allows it for this crate alone.
 */
const NO_LOCATIONS = { flag: "-Zlocation-detail=none", env: { RUSTC_BOOTSTRAP: "riprova" } };

/** Panic messages name source files: keep the builder's folders out of them. */
function anonymousPaths() {
  const folders = {
    cargo: process.env.CARGO_HOME ?? join(homedir(), ".cargo"),
    rust: ask("rustc", "--print", "sysroot"),
    riprova: root,
  };
  const flags = Object.entries(folders).map(([to, from]) => `--remap-path-prefix=${from}=${to}`);
  return { CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
}

/** @returns {string} The file that cargo wrote. */
function compile() {
  // Asked for here: in Cargo.toml, every crate that uses the library would link a cdylib too.
  const args = ["rustc", "--lib", "--crate-type", "cdylib", "--target", WASM_TARGET];
  const release = [...args, "--release", "--", ...LESS_INLINING, NO_LOCATIONS.flag];
  if (quick) run("cargo", args);
  else run("cargo", release, { env: { ...anonymousPaths(), ...NO_LOCATIONS.env } });
  const target = process.env.CARGO_TARGET_DIR ?? "target";
  return resolve(root, target, WASM_TARGET, quick ? "debug" : "release", "riprova.wasm");
}

function pruneForPage() {
  const names = WebAssembly.Module.exports(new WebAssembly.Module(readFileSync(WHOLE)))
    .map(({ name }) => name)
    .filter((name) => !NODE_ONLY.test(name));
  const roots = join(root, "pkg", "page-roots.json");
  writeFileSync(roots, JSON.stringify(names.map((name) => ({ name, export: name, root: true }))));
  run("wasm-metadce", [WHOLE, "--graph-file", roots, "-o", FOR_PAGE], { capture: true });
  rmSync(roots);
}

setUpRust();
// The core's last steps use one processor, so a first build gets its generator meanwhile.
const glue = setUpGlue();
if (!quick) setUpOptimiser();
const compiled = compile();
const writeGlue = await glue;

// Optimising takes a while, and `npm start` should be quick when nothing has changed.
const hash = createHash("sha256")
  .update(readFileSync(compiled))
  .update(readFileSync(new URL(import.meta.url)))
  .digest("hex");
if (!existsSync(STAMP) || readFileSync(STAMP, "utf8") !== hash) {
  rmSync(STAMP, { force: true });
  writeGlue(compiled, "pkg");
  if (quick) {
    copyFileSync(WHOLE, FOR_PAGE);
    writeFileSync(QUICK_MARK, "");
  } else {
    rmSync(QUICK_MARK, { force: true });
    // Again little inlining, and functions in order of name, which puts similar ones side by side.
    const inlining = "--one-caller-inline-max-function-size=20";
    const passes = ["-Oz", inlining, "--gufa", "-Oz", "--reorder-functions-by-name"];
    run("wasm-opt", [WHOLE, ...passes, "--strip-debug", "--strip-producers", "-o", WHOLE]);
    pruneForPage();
  }
  runScript("lab-types");
  writeFileSync(STAMP, hash);
}
