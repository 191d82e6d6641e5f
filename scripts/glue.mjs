// Gets the program that writes the core's JavaScript glue: the wasm-bindgen command if the right
// one is on PATH, else scripts/glue/main.rs, which compiles in a fraction of that command's time.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { hasWasmBindgen, lockedVersion } from "./setup.mjs";
import { cache, root, run, runBeside } from "./tools.mjs";

const SOURCE = join(root, "scripts", "glue");
const GENERATOR = "wasm-bindgen-cli-support";

/** The generator and the wasm-bindgen crate must be the very same version. */
function matchVersions() {
  const version = lockedVersion("wasm-bindgen", "Cargo.lock");
  if (lockedVersion(GENERATOR, "scripts/glue/Cargo.lock") === version) return;
  const manifest = ["--manifest-path", join(SOURCE, "Cargo.toml")];
  run("cargo", ["update", ...manifest, GENERATOR, "--precise", version]);
}

/** @returns {Promise<string>} The path of the program. */
async function install() {
  matchVersions();
  const sources = ["main.rs", "Cargo.lock"].map((name) => readFileSync(join(SOURCE, name)));
  const hash = createHash("sha256").update(Buffer.concat(sources)).digest("hex");
  const folder = join(cache, `glue-${hash.slice(0, 12)}`);
  const program = join(folder, "bin", `riprova-glue${process.platform === "win32" ? ".exe" : ""}`);
  if (existsSync(program)) return program;

  console.log("Compiling the glue generator, which is done only once…");
  const target = join(folder, "target");
  const places = ["--path", SOURCE, "--root", folder, "--target-dir", target];
  // Optimising it would take minutes, to save under a second a build.
  await runBeside("cargo", ["install", "--quiet", "--locked", "--debug", "--force", ...places]);
  rmSync(target, { recursive: true, force: true });
  return program;
}

/**
 * Any compiling starts at once and goes on beside the caller's own work.
 * @returns {Promise<(core: string, folder: string) => void>}
 */
export async function setUpGlue() {
  if (hasWasmBindgen()) {
    // With a default path in the glue, the bundler would inline the core a second time.
    const flags = ["--target", "web", "--omit-default-module-path"];
    return (core, folder) => run("wasm-bindgen", [core, ...flags, "--out-dir", folder]);
  }
  const program = await install();
  return (core, folder) => run(program, [core, folder]);
}
