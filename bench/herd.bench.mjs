// The shipped WASM beside the same model in plain JavaScript. Prints the table of docs/performance.md.
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { initSync, measure, report } from "#core";
import { ObjectHeap, TypedHeap } from "./heaps.mjs";

// A copy for each heap, so that the compiler can specialise each as if it were alone.
const withObjects = await import("./herd-baseline.mjs?objects");
const withTypedArrays = await import("./herd-baseline.mjs?typed-arrays");

const ROUNDS = 7;
const AGREEMENT = 0.01;

const { memory } = initSync({
  module: readFileSync(new URL("../pkg/riprova_bg.wasm", import.meta.url)),
});

const burst = (clients, seed) => ({ clients, workers: clients / 50, queue: clients / 20, seed });
const query = (settings) => new URLSearchParams(settings).toString();

// One seed alone would also try fixes. Two only simulate, so their time is halved.
const summary = (clients, seed) => ({
  ...measure("herd", query(burst(clients, seed)), "2").summary,
  simulations: 2,
});

const contenders = {
  objects: (seed) => withObjects.simulate(burst(100_000, seed), ObjectHeap),
  typed: (seed) => withTypedArrays.simulate(burst(100_000, seed), TypedHeap),
  summary: (seed) => summary(100_000, seed),
  report: (seed) => report("herd", query(burst(100_000, seed))).summary,
  millionSummary: (seed) => summary(1_000_000, seed),
  millionReport: (seed) => report("herd", query(burst(1_000_000, seed))).summary,
};

// The contenders take turns, so that a busy moment of the machine slows them all. Round 0 warms up.
const runs = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
for (let round = 0; round <= ROUNDS; round++) {
  for (const [name, run] of Object.entries(contenders)) {
    const start = process.cpuUsage();
    const { simulations = 1, ...figures } = run(round);
    const { user, system } = process.cpuUsage(start);
    if (round > 0) runs[name].push({ ...figures, ms: (user + system) / 1e3 / simulations });
  }
}

const median = (name, figure) =>
  runs[name].map((run) => run[figure]).sort((a, b) => a - b)[ROUNDS >> 1];
// Other work on the machine can only add time, so the fastest round is the truest.
const fastest = (name) => Math.min(...runs[name].map((run) => run.ms));
const ms = (name) => `${fastest(name).toFixed(1)} ms`;
const ratio = (slow, fast) => `${(fastest(slow) / fastest(fast)).toFixed(1)}×`;

console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.versions.node}

| Figure | Summary only | With the playback | Target |
|---|---|---|---|
| JavaScript with a heap of objects, 100,000 clients | ${ms("objects")} | | |
| JavaScript with a heap in typed arrays, 100,000 clients | ${ms("typed")} | | |
| WASM, 100,000 clients | ${ms("summary")} | ${ms("report")} | |
| WASM, 1,000,000 clients | ${ms("millionSummary")} | ${ms("millionReport")} | |
| Speed-up over the heap of objects | ${ratio("objects", "summary")} | ${ratio("objects", "report")} | at least 20× |
| Speed-up over the heap in typed arrays | ${ratio("typed", "summary")} | ${ratio("typed", "report")} | at least 20× |
| Time for ten times the clients | ${ratio("millionSummary", "summary")} | ${ratio("millionReport", "report")} | at most 15× |
| WASM memory after all runs | | ${(memory.buffer.byteLength / 1e6).toFixed(0)} MB | at most 150 MB |
`);

for (const figure of ["served", "gaveUp", "requests", "retryPeak"]) {
  const found = median("summary", figure);
  const expected = [median("objects", figure), median("typed", figure)];
  const agrees = expected.every((value) => Math.abs(found - value) <= AGREEMENT * value);
  console.log(
    `${figure}: JavaScript ${expected.join(" and ")}, WASM ${found}: ${agrees ? "agree" : "DIFFER"}`,
  );
  if (!agrees) process.exitCode = 1;
}
