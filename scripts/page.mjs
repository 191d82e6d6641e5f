// Bundles www/ and the core already in pkg/ into dist/index.html. A quick core is packed quickly.
import { setUpPackages } from "./setup.mjs";
import { run } from "./tools.mjs";

setUpPackages();
run("vite", ["build", "--logLevel", "warn"]);
