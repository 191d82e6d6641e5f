// How often `riprova check` finds a claim that is a look and then a write: on a quiet machine, on
// one of its cores, there with more tries, and on a busy machine. It needs Linux's `taskset`.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { setUpRecipes, startPostgres } from "../scripts/recipes.mjs";
import { root } from "../scripts/tools.mjs";

const RUNS = 20;
const RACES = [
  ["server", "overlap", "server.mjs", "look-then-claim"],
  ["server", "overlap", "server.mjs", "look-then-claim-at-once", "saves-no-body"],
  ["server", "overlap", "server.mjs", "look-then-claim-at-once", "saves-no-body", "looks-again"],
  ["server", "overlap", "server.mjs", "look-then-claim-at-once", "looks-again"],
  ["server", "overlap", "server.mjs", "not-exists"],
  ["server", "crash", "server.mjs", "look-then-renew"],
  ["webhook", "simultaneous", "receiver.mjs", "look-then-lock"],
];

setUpRecipes();
const postgres = await startPostgres();
const DATABASE_URL = await postgres.createDatabase();

function isFound([target, check, file, ...changes], cores, flags) {
  const store = mkdtempSync(join(tmpdir(), "riprova-races-"));
  const program = [process.execPath, join("tests/cli/check/programs", file), ...changes];
  const only = `--only=${check},brief-race`;
  const args = ["dist/node/bin.js", "check", target, only, ...flags, "--", ...program];
  const env = { ...process.env, STORE: store, DATABASE_URL };
  const { status } = spawnSync("taskset", ["-c", cores, process.execPath, ...args], {
    cwd: root,
    env,
  });
  rmSync(store, { recursive: true });
  return status === 1;
}

const countOn = (cores, ...flags) =>
  RACES.map(
    (race) => Array.from({ length: RUNS }).filter(() => isFound(race, cores, flags)).length,
  );

const ALL_CORES = `0-${availableParallelism() - 1}`;
const columns = [countOn(ALL_CORES), countOn("0"), countOn("0", "--tries=5000")];
for (let core = 0; core < availableParallelism(); core++) {
  new Worker("for (;;);", { eval: true }).unref();
}
columns.push(countOn(ALL_CORES));
await postgres.stop();

console.log(`| Program | Found in ${RUNS}, quiet | One core | And 5,000 tries | Busy |`);
console.log("|---|--:|--:|--:|--:|");
for (const [index, [, , ...program]] of RACES.entries()) {
  console.log(`| ${program.join(" ")} | ${columns.map((counts) => counts[index]).join(" | ")} |`);
}
