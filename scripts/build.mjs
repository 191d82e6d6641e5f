// `npm run build`: the core, the type check, the page and the command. `npm start` passes
// `--unchecked`, because someone who only wants to see the page need not wait for checks.
import { setUpPackages } from "./setup.mjs";
import { run, runScript } from "./tools.mjs";

const isChecked = !process.argv.includes("--unchecked");

setUpPackages();
runScript("wasm");
runScript("messages");
if (isChecked) {
  // Part of the build, so that a missing translation never reaches a published page.
  run("tsc", ["-p", "tsconfig.json"]);
  run("tsc", ["-p", "cli/check"]);
  run("vitest", ["run", "--reporter", "dot", "tests/unit/translations.test.ts"]);
}
runScript("page");
runScript("cli");
if (isChecked) runScript("size");
