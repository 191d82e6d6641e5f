// A sound payment endpoint that keeps a file for each key. Each argument names a change to it.
import { createHash, randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { post } from "./post.mjs";

const has = (name) => process.argv.includes(name);
const LEASE_MS = has("long-lease") ? 3_600_000 : 3000;
const memory = new Map();
const running = new Set();
let requestsLeft = 150;
let openUntil = 0;
const file = (name) => `${process.env.STORE}/${createHash("sha1").update(name).digest("hex")}`;
fs.appendFileSync(`${process.env.STORE}/pids`, `${process.pid}\n`);

const NOT_EXISTS = `INSERT INTO claims SELECT $1
  WHERE NOT EXISTS (SELECT FROM claims WHERE key = $1)`;
const { db } = has("not-exists") && (await import("../../../../recipes/db.js"));
await db?.query(`CREATE TABLE IF NOT EXISTS claims (key text);
  CREATE INDEX IF NOT EXISTS not_unique ON claims (key)`);

function read(name) {
  if (has("in-memory")) return memory.get(name);
  return fs.existsSync(file(name)) ? fs.readFileSync(file(name), "utf8") : undefined;
}

/** Whether it was the first to write it. A link appears whole, or not at all. */
function create(name, value) {
  if (has("in-memory")) return !memory.has(name) && memory.set(name, value);
  const draft = file(randomUUID());
  fs.writeFileSync(draft, value);
  try {
    fs.linkSync(draft, file(name));
    return true;
  } catch {
    return false;
  }
}

async function claim(key) {
  if (has("get-then-set")) return true;
  if (has("local-lock")) return !running.has(key) && running.add(key);
  if (has("look-then-claim")) {
    const lock = file(`lock ${key}`);
    if (await fs.promises.stat(lock).catch(() => false)) return false;
    return fs.promises.writeFile(lock, "").then(() => true);
  }
  if (has("look-then-claim-at-once")) {
    const lock = file(`lock ${key}`);
    if (fs.existsSync(lock)) return false;
    fs.writeFileSync(lock, "");
    return true;
  }
  if (has("not-exists")) return (await db.query(NOT_EXISTS, [key])).rowCount > 0;
  for (let turn = 0; ; turn++) {
    if (create(`lease ${turn} ${key}`, `${Date.now()}`)) return true;
    if (Date.now() < Number(read(`lease ${turn} ${key}`)) + LEASE_MS) return false;
    if (has("never-renews")) return true;
    if (has("renews-locally")) return !running.has(key) && running.add(key);
    if (has("look-then-renew")) {
      return fs.promises.writeFile(file(`lease ${turn} ${key}`), `${Date.now()}`).then(() => true);
    }
  }
}

async function charge(key, body) {
  if (has("own-bank")) {
    await sleep(300);
    fs.appendFileSync(`${process.env.STORE}/charges`, `${key}\n`);
    return { ok: true, body: JSON.stringify({ id: randomUUID() }) };
  }
  const { total } = JSON.parse(body);
  return post(process.env.RIPROVA_BANK_URL, {
    headers: has("keeps-key") ? {} : { "Idempotency-Key": has("one-bank-key") ? "shop" : key },
    body: has("form-body")
      ? "amount=1"
      : total
        ? `{"amount":${total}}`
        : has("fixed-amount")
          ? '{"amount":1}'
          : body,
  });
}

async function pay(header, body) {
  if (!header && has("dies-without-key")) process.exit(3);
  if (!header && !has("key-optional")) return [400];
  if (has("euros-only") && !body.includes("EUR")) return [400];
  const key = has("key-prefix") ? header.slice(0, 32) : (header ?? randomUUID());
  const print = has("any-payload") ? "" : has("amount-only") ? `${JSON.parse(body).amount}` : body;
  const isNew = has("saves-no-body") || create(`body ${key}`, print);
  const compares = !has("forgets-open-body") || read(`receipt ${key}`);
  if (!isNew && compares && read(`body ${key}`) !== print) return [422];
  if (has("balance") && isNew && requestsLeft-- <= 0) return [402];
  if (has("breaker") && Date.now() < openUntil) return [503];
  for (;;) {
    const receipt = !has("forgets") && read(`receipt ${key}`);
    if (receipt) return [200, has("bare-replay") ? "{}" : receipt];
    if (has("forgets") || (await claim(key))) break;
    if (has("frees-on-409")) fs.rmSync(file(`lease 0 ${key}`), { force: true });
    if (!has("waits")) return [has("busy-is-ok") ? 200 : 409];
    await sleep(50);
  }
  if (has("looks-again") && read(`receipt ${key}`)) return [200, read(`receipt ${key}`)];
  running.add(key);
  const bank = await charge(
    has("forgets-open-body") ? `${key} ${JSON.parse(body).amount}` : key,
    body,
  );
  if (!bank?.ok) openUntil = Date.now() + 1000;
  running.delete(key);
  if (!bank?.ok && has("dies-with-bank")) throw new Error("The bank is down");
  if (!bank?.ok && !has("trusts-bank")) return [has("declines") ? 402 : 502];
  const receipt = bank?.body ?? "no answer";
  create(`receipt ${key}`, receipt);
  return [201, receipt];
}

if (has("chatty")) setInterval(() => console.log("x".repeat(1e5)), 100);
if (has("slow-start")) await sleep(2000);
if (has("dies-of-pause")) {
  process.on("SIGCONT", () => {
    fs.writeFileSync(`${process.env.STORE}/paused`, "");
    process.exit(4);
  });
}
if (has("stubborn")) process.on("SIGTERM", () => {});
createServer(async (request, response) => {
  const [path, header] = has("custom")
    ? ["/v2/pay", "x-key"]
    : ["/api/payments", "idempotency-key"];
  if (has("redirects")) return response.writeHead(307, { Location: "/elsewhere" }).end();
  if (has("custom") && request.headers.authorization !== "Bearer a:b")
    return response.writeHead(401).end();
  if (has("rate-limit") && requestsLeft-- <= 0) return response.writeHead(429).end();
  const body = await text(request);
  if (has("small-pool") && running.size > 1) return response.writeHead(500).end();
  const [status, answer] = request.url === path ? await pay(request.headers[header], body) : [404];
  response.writeHead(status).end(answer);
}).listen(process.env.PORT, has("ipv6") ? "::1" : "127.0.0.1", function () {
  console.log(`listening on ${this.address().port}`);
});
