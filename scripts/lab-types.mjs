// Adds to the core's typings what each lab declares, so that `tsc` checks the same names as `rustc`.
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { catalogue, initSync } from "#core";
import { root } from "./tools.mjs";

/** @type {(names: string[]) => string} */
const union = (names) => names.map((name) => JSON.stringify(name)).join(" | ") || "never";

/** @type {(items: { name: string }[]) => string} */
const named = (items) => union(items.map(({ name }) => name));

/** @param {import("#core").Param} param */
function setting({ name, kind, meaning }) {
  const type =
    kind.type === "choice" ? union(kind.choices) : kind.type === "number" ? "number" : "string";
  return `      /** ${meaning} */\n      "${name}": ${type};`;
}

/** @param {import("#core").Lab} lab */
function entry({ name, params, presets, metrics, harms, causes, search }) {
  return `  "${name}": {
    name: "${name}";
    settings: {\n${params.map(setting).join("\n")}\n    };
    param: ${named(params)};
    preset: ${named(presets)};
    metric: ${union(metrics)};
    harm: ${union(harms)};
    cause: ${union(causes)};
    property: ${union(search?.properties ?? [])};
    design: ${named(search?.designs ?? [])};
  };`;
}

initSync({ module: readFileSync(join(root, "pkg", "riprova_bg.wasm")) });
const labs = `\nexport interface Labs {\n${catalogue().map(entry).join("\n")}\n}\n`;
appendFileSync(join(root, "pkg", "riprova.d.ts"), labs);
