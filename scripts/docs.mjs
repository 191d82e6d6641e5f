// Rewrites the parameter tables in docs/cli.md from the core's declarations. `--check` only compares.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { catalogue, cliOptions, initSync } from "#core";
import { fail, root } from "./tools.mjs";

const MARK = "<!-- What follows is written by `npm run docs`. -->";

/** @type {(text: string) => string} */
const code = (text) => (text === "" ? "" : `\`${text.replaceAll("|", "\\|")}\``);

/** @param {import("#core").Lab} lab */
function section({ name, presets }) {
  const rows = cliOptions(name).map(
    ({ name, default: value, accepts, meaning }) =>
      `| ${code(name)} | ${code(value)} | ${meaning} | ${accepts} |`,
  );
  const names = presets.map((preset) => code(preset.name)).join(", ");
  const table = ["| Parameter | Default | Meaning | Accepts |", "|---|---|---|---|", ...rows].join(
    "\n",
  );
  return [`### ${code(name)}`, names && `Presets: ${names}.`, table].filter(Boolean).join("\n\n");
}

initSync({ module: readFileSync(join(root, "pkg", "riprova_bg.wasm")) });
const path = join(root, "docs", "cli.md");
const written = readFileSync(path, "utf8").replaceAll("\r\n", "\n");
const current = `${[written.split(MARK)[0] + MARK, ...catalogue().map(section)].join("\n\n")}\n`;

if (!process.argv.includes("--check")) writeFileSync(path, current);
else if (written !== current) fail("docs/cli.md is out of date: run `npm run docs`.");
