// npm runs this for `npm pack` and for an install from git, which both need a build, and for
// `npm install` in the checkout, which does not.

import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { contains } from "./platform.mjs";
import { root } from "./tools.mjs";

const { npm_command: command = "", INIT_CWD: from = root } = process.env;
const isInCheckout = contains(root, realpathSync(from));

if (!isInCheckout || ["pack", "publish"].includes(command)) {
  // The build talks on stderr, so that `npm pack --json` prints only JSON.
  const build = spawnSync(process.execPath, ["scripts/build.mjs"], { cwd: root, stdio: [0, 2, 2] });
  process.exitCode = build.status ?? 1;
}
