// Prints the size of the page. With `--check`, fails if it is over budget.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { fail, QUICK_MARK, root } from "./tools.mjs";

const BUDGET_KB = 650;

if (existsSync(QUICK_MARK)) fail("a quick build says nothing of the size: run `npm run build`.");
const page = gzipSync(readFileSync(join(root, "dist/index.html"))).length / 1000;
console.log(`dist/index.html: ${page.toFixed(1)} kB gzipped`);
if (process.argv.includes("--check") && page > BUDGET_KB) {
  fail(`the page is over its budget of ${BUDGET_KB} kB gzipped.`);
}
