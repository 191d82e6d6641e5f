// Builds the core into pkg/. `--quick` trades size and speed for an incremental build.
import { homedir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { setUpRust } from "./setup.mjs";
import { ask, root, run, WASM_TARGET } from "./tools.mjs";

const { quick } = parseArgs({ options: { quick: { type: "boolean" } } }).values;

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

setUpRust();

const profile = quick ? [] : ["--release"];
run("cargo", ["build", "--lib", "--target", WASM_TARGET, ...profile], {
  env: quick ? {} : anonymousPaths(),
});

const target = process.env.CARGO_TARGET_DIR ?? "target";
run("wasm-bindgen", [
  join(target, WASM_TARGET, quick ? "debug" : "release", "riprova.wasm"),
  ...["--target", "web", "--out-dir", "pkg"],
  // With a default path in the glue, the bundler would inline the core a second time.
  "--omit-default-module-path",
]);

if (!quick) {
  const wasm = join("pkg", "riprova_bg.wasm");
  run("wasm-opt", [wasm, "-Os", "--strip-debug", "--strip-producers", "-o", wasm]);
}
