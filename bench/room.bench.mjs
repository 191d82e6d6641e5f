// 300 phones on loopback vote at once, question after question, with and without a noisy neighbour.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { request } from "node:http";
import { loadavg } from "node:os";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";

const PHONES = 300;
const OPTIONS = 4;
/** The whole class votes within this long. */
const VOTING_MS = 1_000;
const NOISY_CONNECTIONS = 64;
const P99_MS_MAX = 250;
const GROWTH_MB_MAX = 30;

const flags = ["room", "--port", "0", "--host", "127.0.0.1"];
const server = spawn(process.execPath, ["dist/node/bin.js", ...flags], {
  stdio: ["ignore", "pipe", "inherit"],
});
process.on("exit", () => server.kill());
const [, url, key] =
  /(http:\S+)#\/room\?(key=\w+)/.exec((await once(server.stdout, "data"))[0]) ?? [];

/** @returns {number} The server's resident memory. */
function residentMb() {
  const kib = execFileSync("ps", ["-o", "rss=", "-p", String(server.pid)], { encoding: "utf8" });
  return Math.round((Number(kib) * 1024) / 1e6);
}

/**
 * On a new connection, as a browser's requests are.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<import("node:http").IncomingMessage>}
 */
async function send(path, body) {
  const sent = request(`${url}api/room/${path}`, { method: body ? "POST" : "GET", agent: false });
  const [response] = await once(sent.end(body && JSON.stringify(body)), "response");
  return body ? response.resume() : response;
}

/**
 * @param {string} path
 * @returns {Promise<(isIt: (view: any) => boolean) => Promise<any>>} Waits for such a view.
 */
async function follow(path) {
  const views = new EventEmitter().setMaxListeners(0);
  /** @type {unknown} */
  let view;
  createInterface(await send(path)).on("line", (line) => {
    if (!line.startsWith("data: {")) return;
    view = JSON.parse(line.slice("data: ".length));
    views.emit("view");
  });
  return async (isIt) => {
    while (!view || !isIt(view)) await once(views, "view");
    return view;
  };
}

/** @returns {Promise<string>} The new phone's query. */
async function join() {
  const token = `token=${randomBytes(16).toString("hex")}`;
  await send(`join?${token}`, {});
  return token;
}

await send(`open?${key}`, {});
const projector = await follow(`projector?${key}`);
const tokens = await Promise.all(Array.from({ length: PHONES }, join));
const phones = await Promise.all(tokens.map((token) => follow(`phone?${token}`)));
const noisy = await join();
// It never reads its stream either.
(await send(`phone?${noisy}`)).pause();

let asked = 0;
let turn = 0;

/**
 * Votes are anonymous, so the nth vote that the server accepted is timed to the first view with n.
 * @returns {Promise<number[]>} How long each vote took to reach the projector.
 */
async function ask() {
  const name = `question ${++asked}`;
  await send(`show?${key}`, { name, kind: "poll", options: OPTIONS, card: name.padEnd(400) });
  ({ turn } = await projector((view) => view.name === name));
  let accepted = 0;
  const delaysMs = await Promise.all(
    phones.map(async (phone, index) => {
      await phone((view) => view.turn === turn);
      await setTimeout(Math.random() * VOTING_MS);
      const sentMs = performance.now();
      const { statusCode } = await send(`vote?${tokens[index]}`, { turn, option: index % OPTIONS });
      assert.equal(statusCode, 204);
      const nth = ++accepted;
      await projector(({ poll }) => poll.voted >= nth);
      return performance.now() - sentMs;
    }),
  );
  await send(`steer?${key}`, { command: "count" });
  const { poll } = await projector((view) => view.poll.isCounted);
  assert.deepEqual(poll.histograms[0].counts, Array(OPTIONS).fill(PHONES / OPTIONS));
  return delaysMs;
}

/**
 * @param {string} phase
 * @param {number} questions
 * @param {number} connections On each, the noisy phone sends an impossible vote as fast as it can.
 */
async function measure(phase, questions, connections) {
  let isOver = false;
  const flood = async () => {
    while (!isOver) await send(`vote?${noisy}`, { turn, option: OPTIONS });
  };
  const floods = Array.from({ length: connections }, flood);
  const delaysMs = [];
  for (let question = 0; question < questions; question++) delaysMs.push(...(await ask()));
  isOver = true;
  await Promise.all(floods);
  const sorted = Float64Array.from(delaysMs).sort();
  /** @type {(share: number) => number} */
  const at = (share) => Math.round(sorted[Math.ceil(share * sorted.length) - 1] ?? 0);
  const load = Number(loadavg()[0]?.toFixed(1));
  return {
    phase,
    votes: sorted.length,
    "p50 ms": at(0.5),
    "p99 ms": at(0.99),
    "max ms": at(1),
    "resident MB": residentMb(),
    load,
  };
}

console.log(`${PHONES} phones have joined: ${residentMb()} MB.`);
const rows = [
  await measure("20 questions", 20, 0),
  await measure("20 more, one noisy phone", 20, NOISY_CONNECTIONS),
  await measure("60 more: the history is full", 60, 0),
  await measure("40 more", 40, 0),
];
console.table(rows);
console.log("Every histogram held every vote.");
for (const row of rows) assert.ok(row["p99 ms"] < P99_MS_MAX, `${row.phase}: too slow`);
const [full = 0, later = 0] = rows.slice(-2).map((row) => row["resident MB"]);
assert.ok(later - full < GROWTH_MB_MAX, "memory still grows");
process.exit();
