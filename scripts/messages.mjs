// `npm run messages`: checks content/messages and compiles it for the page and for `tsc`.
import { setUpPackages } from "./setup.mjs";
import { fail } from "./tools.mjs";

setUpPackages();
// Imported only now, because it needs a package.
const { writeMessages } = await import("./messages/catalogue.mjs");
try {
  writeMessages();
} catch (error) {
  fail(/** @type {Error} */ (error).message);
}
