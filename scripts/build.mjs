// `npm run build`: the core, the type check, the page and the command.
import { setUpPackages } from "./setup.mjs";
import { run, runScript } from "./tools.mjs";

setUpPackages();
runScript("wasm");
runScript("messages");
// Part of the build, so that a missing translation never reaches a page.
run("tsc", ["-p", "tsconfig.json"]);
run("vitest", ["run", "--reporter", "dot", "tests/unit/translations.test.ts"]);
runScript("page");
runScript("cli");
runScript("size");
