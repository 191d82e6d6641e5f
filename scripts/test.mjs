// `npm test`: every check, or only the stages named (`npm test -- lint native`).
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { setUpRecipes } from "./recipes.mjs";
import {
  setUpOptimiser,
  setUpPackages,
  setUpRust,
  setUpTests,
  setUpWasmBindgen,
} from "./setup.mjs";
import { fail, run, runScript, WASM_TARGET } from "./tools.mjs";

/** @param {string} browser */
function wasmPackTest(browser) {
  // Not sooner, so that the build stage makes its glue as a user's first build does.
  setUpWasmBindgen();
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
  node() {
    // Now, so that no test has to wait for a download.
    setUpRecipes();
    run("vitest", ["run"]);
  },
  page: () => run("playwright", ["test"]),
  size: () => runScript("size", "--check"),
};

/** These need nothing that the build makes, and compile in other folders, so they run beside it. */
const RUST_STAGES = ["lint", "native", "library", "chrome", "firefox"];

/**
 * Runs some stages in a process of their own, and gives its exit status.
 * @param {string[]} laneStages
 * @param {{ holdOutput: boolean }} options Held until the end, so that two lanes do not mingle.
 * @returns {Promise<number | null>}
 */
async function runLane(laneStages, { holdOutput }) {
  const output = holdOutput ? "pipe" : "inherit";
  const script = fileURLToPath(import.meta.url);
  const lane = spawn(process.execPath, [script, ...laneStages], {
    stdio: ["ignore", output, output],
  });
  /** @type {Buffer[]} */
  const held = [];
  for (const stream of [lane.stdout, lane.stderr]) stream?.on("data", (chunk) => held.push(chunk));
  const [status] = await once(lane, "close");
  await new Promise((written) => process.stdout.write(Buffer.concat(held), written));
  return status;
}

/** Most stages keep only one processor busy. */
async function runInTwoLanes() {
  // Now, so that the lanes do not install into one folder at once.
  setUpOptimiser();
  const others = names.filter((name) => !RUST_STAGES.includes(name));
  console.log(`Running ${RUST_STAGES.join(", ")} in the background. Their output follows later.`);
  const [rust, rest] = await Promise.all([
    runLane(RUST_STAGES, { holdOutput: true }),
    runLane(others, { holdOutput: false }),
  ]);
  const failed = [...(rust === 0 ? [] : RUST_STAGES), ...(rest === 0 ? [] : others)];
  if (failed.length > 0) fail(`not all of ${failed.join(", ")} passed. See above.`);
  console.log("\nAll checks passed.");
}

function runInTurn() {
  for (const [name, stage] of Object.entries(stages)) {
    if (!chosen.includes(name)) continue;
    console.log(`\n── ${name} ──`);
    const startedMs = performance.now();
    stage();
    console.log(`${name} passed in ${Math.round((performance.now() - startedMs) / 1000)} s.`);
  }
}

const names = Object.keys(stages);
const chosen = process.argv.slice(2);
const unknown = chosen.find((name) => !names.includes(name));
if (unknown) fail(`no stage is called "${unknown}". The stages are ${names.join(", ")}.`);

setUpPackages();
setUpRust();
setUpTests();
if (chosen.length > 0) runInTurn();
else await runInTwoLanes();
