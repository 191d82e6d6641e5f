// Compiles cli/ into dist/node: the `riprova` command, and the package's exports with their types.
import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setUpPackages } from "./setup.mjs";
import { root, run } from "./tools.mjs";

const output = join(root, "dist", "node");

setUpPackages();
rmSync(output, { recursive: true, force: true });
run("tsc", ["-p", "tsconfig.package.json"]);
// `riprova check` shares the page's words and diagram, so it is bundled as the page is.
run("vite", ["build", "--config", "vite.check.config.ts", "--logLevel", "warn"]);
chmodSync(join(output, "bin.js"), 0o755);
