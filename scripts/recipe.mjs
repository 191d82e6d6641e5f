// `npm run recipe -- COMMAND…`: runs it with the recipes' packages and, unless DATABASE_URL is set,
// a database that ends with it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setUpRecipes, startPostgres } from "./recipes.mjs";
import { fail } from "./tools.mjs";

const [
  program = fail("give a command: npm run recipe -- node recipes/outbox/crash-test.js"),
  ...args
] = process.argv.slice(2);

setUpRecipes();
const postgres = process.env.DATABASE_URL ? undefined : await startPostgres();
if (postgres) process.env.DATABASE_URL = await postgres.createDatabase();
const child = spawn(program, args, { stdio: "inherit", shell: process.platform === "win32" });
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM"])) {
  process.on(signal, () => child.kill(signal));
}
try {
  process.exitCode = (await once(child, "exit"))[0] ?? 1;
} finally {
  await postgres?.stop();
}
