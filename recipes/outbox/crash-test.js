// Kills the shop at the two worst moments, and poisons its outbox. Use a database that you can spare.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { after, afterEach, beforeEach, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { db, transaction } from "../db.js";

const ORDERS = fileURLToPath(new URL("orders.js", import.meta.url));
const BLOCKED = `
  SELECT pid FROM pg_stat_activity
  WHERE datname = current_database() AND wait_event_type = 'Lock' AND query LIKE 'INSERT INTO outbox%'`;

/** Every request that the mailer got. A test may answer them in its own way. */
const mails = [];
const accept = (_mail, response) => response.end();
let answer;
const mailer = await listen(async (request, response) => {
  const mail = { key: request.headers["idempotency-key"], ...(await json(request)) };
  mails.push(mail);
  answer(mail, response);
});
let shop;

async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  return server;
}

async function until(isTrue) {
  for (const endMs = Date.now() + 60_000; !(await isTrue()); await sleep(50)) {
    assert.ok(Date.now() < endMs, `still false: ${isTrue}`);
  }
}

async function start() {
  const spare = await listen();
  const PORT = spare.address().port;
  await once(spare.close(), "close");
  const MAILER_URL = `http://127.0.0.1:${mailer.address().port}`;
  const env = { ...process.env, PORT, MAILER_URL, ATTEMPTS: 2 };
  const child = spawn(process.execPath, [ORDERS], { env, stdio: ["ignore", "ignore", "inherit"] });
  shop = { child, exit: once(child, "exit"), url: `http://127.0.0.1:${PORT}/api/orders` };
  await until(() => fetch(shop.url).catch(() => false));
}

function kill() {
  shop.child.kill("SIGKILL");
  return shop.exit;
}

async function order(email) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": email };
  const body = JSON.stringify({ email });
  return (await fetch(shop.url, { method: "POST", headers, body }).catch(() => null))?.status;
}

const newEmail = () => `${randomUUID()}@example.com`;
const mailsTo = (email) => mails.filter((mail) => mail.email === email);
const queued = async (email) =>
  (await db.query("SELECT * FROM outbox WHERE message->>'email' = $1", [email])).rows[0];
const drained = (email) => until(async () => !(await queued(email)));

beforeEach(() => {
  answer = accept;
  return start();
});
afterEach(kill);
after(() => Promise.all([db.end(), mailer.close().closeAllConnections()]));

test("a crash between the order and its message loses no email", async () => {
  const email = newEmail();
  await transaction(async (tx) => {
    await tx.query("LOCK TABLE outbox");
    order(email);
    await until(async () => (await db.query(BLOCKED)).rowCount > 0);
    await kill();
    await db.query(`SELECT pg_terminate_backend(pid, 10000) FROM (${BLOCKED}) AS blocked`);
  });
  await start();
  assert.equal(await order(email), 201);
  await drained(email);
  assert.equal(mailsTo(email).length, 1, "the order has no email");
});

test("a crash while sending repeats the email under the same key", async () => {
  const email = newEmail();
  answer = () => {};
  await order(email);
  await until(() => mailsTo(email).length > 0);
  await kill();
  answer = accept;
  await start();
  await drained(email);
  const [first, second] = mailsTo(email);
  assert.ok(second, "the email was not sent again");
  assert.equal(second.key, first.key);
});

test("a poison message becomes a dead letter, blocks nobody, and can be redriven", async () => {
  const [poison, healthy] = [newEmail(), newEmail()];
  answer = (mail, response) => response.writeHead(mail.email === poison ? 500 : 200).end();
  await order(poison);
  await order(healthy);
  await drained(healthy);
  await until(async () => (await queued(poison)).dead);
  assert.equal(mailsTo(poison).length, 2);

  answer = accept;
  await db.query("UPDATE outbox SET dead = false, attempts = 0, due_at = now() WHERE dead");
  await drained(poison);
  assert.equal(mailsTo(poison).length, 3);
});
