// Whether `riprova check` gives each recipe the same verdicts every time on a busy machine, and how
// long it takes. `node bench/check.bench.mjs express` takes only the commands with that word.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { availableParallelism, loadavg } from "node:os";
import { Worker } from "node:worker_threads";
import { setUpRecipes, startPostgres } from "../scripts/recipes.mjs";
import { findPython, root } from "../scripts/tools.mjs";

const RUNS = 20;
const AT_ONCE = 4;
const SECONDS_MAX = 30;
const CHECK = "npx riprova check ";

const chapters = JSON.parse(readFileSync(new URL("../content/at-work.json", import.meta.url)));
const commands = Object.values(chapters)
  .flat()
  .map((recipe) => recipe.check)
  .filter((command) => command.startsWith(CHECK) && command.includes(process.argv[2] ?? ""));

setUpRecipes();
const postgres = await startPostgres();

async function runOnce(command) {
  const words = command.replace(CHECK, "").split(" ");
  const args = words.map((word) => (word === "python3" ? findPython() : word));
  const env = { ...process.env, DATABASE_URL: await postgres.createDatabase() };
  const began = performance.now();
  const printed = await new Promise((resolve) => {
    const all = ["dist/node/bin.js", "check", "--json", ...args];
    execFile(process.execPath, all, { cwd: root, env }, (_, stdout) => resolve(stdout));
  });
  const { checks, error } = JSON.parse(printed);
  const unpassed = checks.filter(({ result }) => result !== "pass");
  for (const { name, result, reason } of checks) {
    if (result === "fail") console.error(`${name}: ${reason}`);
  }
  const verdict = error ?? unpassed.map(({ name, result }) => `${name} ${result}`).join(", ");
  return { verdict: verdict || "all pass", seconds: (performance.now() - began) / 1000 };
}

// Every core has an endless loop to share its time with.
for (let core = 0; core < availableParallelism(); core++) {
  new Worker("for (;;);", { eval: true }).unref();
}

console.log("| Command | Verdicts | Median | Slowest | Load |");
console.log("|---|---|--:|--:|--:|");
for (const command of commands) {
  const runs = [];
  // A client's check is many processes already.
  const atOnce = command.includes(" client ") ? 1 : AT_ONCE;
  while (runs.length < RUNS) {
    runs.push(...(await Promise.all(Array.from({ length: atOnce }, () => runOnce(command)))));
  }
  const kinds = [...new Set(runs.map(({ verdict }) => verdict))];
  const tally = kinds.map(
    (kind) => `${runs.filter((run) => run.verdict === kind).length} × ${kind}`,
  );
  const seconds = runs.map((run) => run.seconds).sort((one, other) => one - other);
  const times = [seconds[RUNS / 2], seconds.at(-1)].map((time) => `${time.toFixed(1)} s`);
  const cells = [
    `\`${command.replace(CHECK, "")}\``,
    tally.join("; "),
    ...times,
    loadavg()[0].toFixed(0),
  ];
  console.log(`| ${cells.join(" | ")} |`);
  if (kinds.length > 1 || seconds.at(-1) > SECONDS_MAX) process.exitCode = 1;
}
await postgres.stop();
