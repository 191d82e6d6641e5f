// Fills the practice server with 100,000 keys, then checks that it forgets none and stops growing.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

const REQUESTS = 100_000;
const CONNECTIONS = 32;
const FLAGS = "--port 0 --lose-request 0 --lose-response 0 --charge-min-ms 0 --charge-max-ms 0";

const server = spawn(process.execPath, ["dist/node/bin.js", "serve", ...FLAGS.split(" ")], {
  stdio: ["ignore", "pipe", "inherit"],
});
process.on("exit", () => server.kill());
const [banner] = await once(createInterface(server.stdout), "line");
const url = /http:\S+/.exec(banner)?.[0];
const agent = new Agent({ keepAlive: true });

/** @returns {number} The server's resident memory. */
function residentMb() {
  const kib = execFileSync("ps", ["-o", "rss=", "-p", String(server.pid)], { encoding: "utf8" });
  return Math.round((Number(kib) * 1024) / 1e6);
}

/**
 * @param {string | undefined} key
 * @returns {Promise<string>}
 */
async function pay(key) {
  const headers = key === undefined ? {} : { "Idempotency-Key": key };
  const sent = request(`${url}api/payments`, { method: "POST", headers, agent });
  const [response] = await once(sent.end('{"amount": 1}'), "response");
  await text(response);
  return response.headers["idempotent-replayed"] ? "replayed" : String(response.statusCode);
}

/**
 * @param {string} phase
 * @param {(number: number) => string | undefined} keyOf
 * @param {string} expected
 */
async function measure(phase, keyOf, expected) {
  let next = 0;
  const connection = async () => {
    while (next < REQUESTS) assert.equal(await pay(keyOf(next++)), expected);
  };
  const startedMs = performance.now();
  await Promise.all(Array.from({ length: CONNECTIONS }, connection));
  const perSecond = Math.round(REQUESTS / ((performance.now() - startedMs) / 1000));
  return { phase, "every answer": expected, "requests/s": perSecond, "resident MB": residentMb() };
}

/** @type {(prefix: string) => (number: number) => string} As long as a UUID. */
const keys = (prefix) => (number) => prefix + String(number).padStart(35, "0");

console.log(`Idle: ${residentMb()} MB. Each phase is ${REQUESTS} requests.`);
console.table([
  await measure("new keys", keys("a"), "201"),
  await measure("new keys, share used up", keys("b"), "503"),
  await measure("no key", () => undefined, "201"),
  await measure("the first keys again", keys("a"), "replayed"),
]);
const { count, charges } = await (await fetch(`${url}api/ledger`)).json();
assert.equal(count, 2 * REQUESTS);
console.log(`The ledger counts ${count} charges and lists the last ${charges.length}.`);
process.exit();
