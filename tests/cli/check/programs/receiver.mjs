// A sound receiver that keeps all in memory, and verifies with the providers' own libraries.
// Each argument names a change to it.
import * as fs from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { verify as verifyGithub } from "@octokit/webhooks-methods";
import { Webhook } from "standardwebhooks";
import { post } from "./post.mjs";

const has = (name) => process.argv.includes(name);
const secret = process.env.RIPROVA_WEBHOOK_SECRET;
const [versions, queues] = [new Map(), new Map()];
const mark = (id) => `${process.env.STORE}/${id}`;
const seen = has("on-disk")
  ? { has: (id) => fs.existsSync(mark(id)), add: (id) => fs.writeFileSync(mark(id), "") }
  : new Set();

async function isGenuine(raw, headers) {
  if (has("trusting") || (has("optional-signature") && !headers["webhook-signature"])) return true;
  if (has("empty-signature") && headers["webhook-signature"] === "v1,") return true;
  const body = has("parsed-body") ? JSON.stringify(JSON.parse(raw)) : raw;
  if (has("github")) return verifyGithub(secret, body, headers["x-hub-signature-256"]);
  return new Webhook(secret).verify(body, headers);
}

async function effect(event) {
  if (has("slow-effect")) await sleep(700);
  if (has("own-effect")) return !fs.appendFileSync(`${process.env.STORE}/charges`, `${event.id}\n`);
  const body = JSON.stringify(
    has("anonymous") ? {} : has("id-only") ? { eventId: event.id } : event,
  );
  return (await post(process.env.RIPROVA_EFFECT_URL, { body }))?.ok;
}

/** Whether the event needs no more work. */
async function apply(event) {
  const newest = versions.get(event.order) ?? 0;
  if (seen.has(event.id) && !has("no-dedupe")) return true;
  if (event.version < newest && !has("any-order")) return true;
  if (has("in-sequence") && event.version > newest + 1) return false;
  if (has("marks-first")) seen.add(event.id);
  if (!(await effect(event))) return has("swallows");
  seen.add(event.id);
  versions.set(event.order, event.version);
  return true;
}

async function lookThenLock(event) {
  const lock = mark(`${event.id}.lock`);
  if (await fs.promises.stat(lock).catch(() => false)) return false;
  await fs.promises.writeFile(lock, "");
  return apply(event);
}

async function unlessBusy(event) {
  if (queues.has(event.order)) return true;
  queues.set(event.order);
  return apply(event).finally(() => queues.delete(event.order));
}

function inTurn(event) {
  if (has("look-then-lock")) return lookThenLock(event);
  if (has("no-lock")) return apply(event);
  if (has("busy-is-ok")) return unlessBusy(event);
  const name = has("one-worker") ? "all" : has("locks-event") ? event.id : event.order;
  const turn = Promise.resolve(queues.get(name)).then(() => apply(event));
  queues.set(name, turn);
  return turn;
}

async function workLater(event) {
  if (has("retries-at-start")) fs.writeFileSync(mark("inbox"), JSON.stringify(event));
  await sleep(300);
  while (!(await inTurn(event)) && !has("tries-once")) await sleep(500);
}

if (fs.existsSync(mark("inbox"))) workLater(JSON.parse(fs.readFileSync(mark("inbox"))));

createServer(async (request, response) => {
  const raw = await text(request);
  if (!(await isGenuine(raw, request.headers).catch(() => false)))
    return response.writeHead(401).end();
  const event = JSON.parse(raw);
  if (has("answers-first")) workLater(event);
  response.writeHead(has("answers-first") ? 202 : (await inTurn(event)) ? 204 : 503).end();
}).listen(process.env.PORT, "127.0.0.1", function () {
  console.log(`listening on ${this.address().port}`);
});
