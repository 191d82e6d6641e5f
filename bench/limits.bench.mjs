// The most memory and time that one side can take. It runs the worst cases known, and then looks
// for worse among seeded corners of each lab's settings: `CORNERS=100 npm run bench -- limits`.
import { readFileSync } from "node:fs";

const MEMORY_MB_MAX = 500;
const CORNERS = Number(process.env.CORNERS ?? 4);
const STORM = "timeout-ms=1&backoff=immediate";
const KNOWN = {
  payments: [
    `payments=20000&attempts=10&${STORM}&key=per-attempt&spread-ms=0&charge-max-ms=600000&follow-up=on`,
    "payments=20000&attempts=10&lose-response=1",
    `payments=20000&attempts=4&${STORM}&key=per-attempt&spread-ms=0&charge-max-ms=600000`,
  ],
  checkout: [
    `design=pay-then-enqueue&customers=200&attempts=100&${STORM}&lose-email=1&receives=20&forward-key=off&crash=0`,
  ],
  webhook: [
    `orders=5000&attempts=6&${STORM}&duplicate=1&dedupe=off&spread-ms=0&work-max-ms=600000`,
  ],
  herd: [
    "clients=1000000&attempts=20&timeout-ms=13&backoff=immediate&spread-ms=0",
    `clients=2000000&attempts=10&guard=breaker&queue=1000000&workers=200000&spread-ms=0`,
  ],
};

const module = new WebAssembly.Module(readFileSync("pkg/riprova_bg.wasm"));
let instances = 0;

/** A core of its own, because WebAssembly memory never shrinks. */
async function freshCore() {
  const core = await import(`../pkg/riprova.js?${instances++}`);
  return { core, memory: core.initSync({ module }).memory };
}

let state = 1;
function roll() {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}

/** Each number at its default or at one of its ends, and any choice. */
function corner({ params }) {
  const pick = (items) => items[Math.floor(roll() * items.length)];
  const value = ({ kind, default: usual }) =>
    pick(kind.choices ?? (kind.type === "number" ? [kind.min, kind.max, usual] : [usual]));
  return String(new URLSearchParams(params.map((param) => [param.name, value(param)])));
}

/** Nothing, if the lab refuses it before it starts. */
async function cost(lab, query) {
  const { core, memory } = await freshCore();
  const before = process.cpuUsage();
  let outcome = "runs";
  try {
    core.judge(lab, query);
  } catch (error) {
    if (!error.problem) throw new Error(`${lab}?${query}`, { cause: error });
    const stopped = error.problem.type === "overrun" || error.problem.limit === "events to draw";
    if (!stopped) return undefined;
    outcome = "stopped";
  }
  const seconds = process.cpuUsage(before).user / 1e6;
  return { query, outcome, seconds, megabytes: memory.buffer.byteLength / 1e6 };
}

console.log("| Lab | Most memory | Most processor time |\n|---|--:|--:|");
for (const lab of (await freshCore()).core.catalogue().filter(({ presets }) => presets.length)) {
  const known = KNOWN[lab.name] ?? [];
  const costs = [];
  for (const query of known) costs.push(await cost(lab.name, query));
  while (costs.length < known.length + CORNERS) {
    const found = await cost(lab.name, corner(lab));
    if (found) costs.push(found);
  }
  const worst = (figure) =>
    costs.reduce((most, next) => (next[figure] > most[figure] ? next : most));
  const [largest, longest] = [worst("megabytes"), worst("seconds")];
  console.log(
    `| ${lab.name} | ${largest.megabytes.toFixed(0)} MB | ${longest.seconds.toFixed(1)} s |`,
  );
  if (process.env.CORNERS) console.log(largest, longest);
  if (largest.megabytes > MEMORY_MB_MAX) process.exitCode = 1;
}
