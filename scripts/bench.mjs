// `npm run bench`: builds, then runs every benchmark or those named (`npm run bench -- serve`).
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { setUpChromium } from "./setup.mjs";
import { fail, root, run, runScript } from "./tools.mjs";

const ENDING = ".bench.mjs";

const names = readdirSync(join(root, "bench"))
  .filter((file) => file.endsWith(ENDING))
  .map((file) => basename(file, ENDING));
const chosen = process.argv.slice(2).map((name) => basename(name, ENDING));
const unknown = chosen.find((name) => !names.includes(name));
if (unknown) fail(`no benchmark is called "${unknown}". There are ${names.join(", ")}.`);

runScript("build");
setUpChromium();
for (const name of chosen.length > 0 ? chosen : names) {
  console.log(`\n── ${name} ──`);
  run(process.execPath, [join("bench", name + ENDING)]);
}
