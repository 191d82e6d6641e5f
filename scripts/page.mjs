// Bundles www/ and the core already in pkg/ into dist/index.html.
import { setUpPackages } from "./setup.mjs";
import { run } from "./tools.mjs";

setUpPackages();
run("vite", ["build", "--logLevel", "warn"]);
