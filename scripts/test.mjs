// `npm test`: every check in turn, or only the stages named (`npm test -- lint native`).
import { setUpPackages, setUpRust, setUpTests, setUpWasmPack } from "./setup.mjs";
import { fail, run, runScript, WASM_TARGET } from "./tools.mjs";

/** @param {string} browser */
function wasmPackTest(browser) {
  // Not sooner, so that the build stage makes its glue as a user's first build does.
  setUpWasmPack();
  run("wasm-pack", ["test", "--mode", "no-install", "--headless", browser]);
}

/** @type {Record<string, () => void>} */
const stages = {
  lint() {
    run("cargo", ["fmt", "--check"]);
    run("cargo", ["fmt", "--check", "--manifest-path", "scripts/glue/Cargo.toml"]);
    run("biome", ["ci", "--error-on-warnings"]);
    const deny = ["--all-targets", "--all-features", "--", "-D", "warnings"];
    run("cargo", ["clippy", ...deny]);
    run("cargo", ["clippy", "--target", WASM_TARGET, ...deny]);
  },
  build() {
    runScript("build");
    run("tsc", ["-p", "tsconfig.node.json"]);
  },
  native: () => run("cargo", ["test", "--all-features"]),
  library: () => runScript("library"),
  chrome: () => wasmPackTest("--chrome"),
  firefox: () => wasmPackTest("--firefox"),
  node: () => run("vitest", ["run"]),
  page: () => run("playwright", ["test"]),
  size: () => runScript("size", "--check"),
};

const names = Object.keys(stages);
const chosen = process.argv.slice(2);
const unknown = chosen.find((name) => !names.includes(name));
if (unknown) fail(`no stage is called "${unknown}". The stages are ${names.join(", ")}.`);

setUpPackages();
setUpRust();
setUpTests();
for (const [name, stage] of Object.entries(stages)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  console.log(`\n── ${name} ──`);
  stage();
}
console.log("\nAll checks passed.");
