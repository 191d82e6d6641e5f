// Prints the size of the page. With `--check`, fails if it is over budget.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { fail, root } from "./tools.mjs";

const BUDGET_KB = 450;

/** @type {(file: string) => number} */
const gzippedKb = (file) => gzipSync(readFileSync(join(root, file))).length / 1000;

const page = gzippedKb("dist/index.html");
const core = gzippedKb("pkg/page.wasm");
console.log(`dist/index.html: ${page.toFixed(1)} kB gzipped (the core is ${core.toFixed(1)} kB)`);
if (process.argv.includes("--check") && page > BUDGET_KB) {
  fail(`the page is over its budget of ${BUDGET_KB} kB gzipped.`);
}
