// A sound receiver that keeps all in memory, and verifies with the providers' own libraries.
// Each argument names a change to it.
import * as fs from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { verify as verifyGithub } from "@octokit/webhooks-methods";
import { Webhook } from "standardwebhooks";

const has = (name) => process.argv.includes(name);
const secret = process.env.RIPROVA_WEBHOOK_SECRET;
const [seen, versions, queues] = [new Set(), new Map(), new Map()];

async function isGenuine(raw, headers) {
  if (has("trusting") || (has("optional-signature") && !headers["webhook-signature"])) return true;
  const body = has("parsed-body") ? JSON.stringify(JSON.parse(raw)) : raw;
  if (has("github")) return verifyGithub(secret, body, headers["x-hub-signature-256"]);
  if (!has("any-date")) return new Webhook(secret).verify(body, headers);
  const date = new Date(headers["webhook-timestamp"] * 1000);
  return (
    new Webhook(secret).sign(headers["webhook-id"], date, body) === headers["webhook-signature"]
  );
}

async function effect(event) {
  if (has("own-effect")) return !fs.appendFileSync(`${process.env.STORE}/charges`, `${event.id}\n`);
  const body = JSON.stringify(
    has("anonymous") ? {} : has("id-only") ? { eventId: event.id } : event,
  );
  return (await fetch(process.env.RIPROVA_EFFECT_URL, { method: "POST", body })).ok;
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

function inTurn(event) {
  if (has("no-lock")) return apply(event);
  const name = has("locks-event") ? event.id : event.order;
  const turn = Promise.resolve(queues.get(name)).then(() => apply(event));
  queues.set(name, turn);
  return turn;
}

async function workLater(event) {
  const note = `${process.env.STORE}/${event.id}`;
  if (has("slow-worker") && fs.existsSync(note)) return;
  fs.writeFileSync(note, "");
  await sleep(300);
  while (!(await inTurn(event)) && !has("tries-once"))
    await sleep(has("slow-worker") ? 3.6e6 : 500);
}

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
