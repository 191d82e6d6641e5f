// A sound client with no library. Each argument names a change to it.
import { randomUUID } from "node:crypto";
import { request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

const has = (name) => process.argv.includes(name);
const fixed = has("constant-key")
  ? "the-one-and-only-key"
  : has("short-key") && `${process.pid % 1e6}`;
const key = fixed || randomUUID();

if (has("never-exits")) setInterval(() => {}, 1000);
if (has("chatty")) console.log("x".repeat(5e6));

/** Not `fetch`, which takes ten times the processor to start. */
function post(headers, body) {
  const signal = has("no-timeout") ? undefined : AbortSignal.timeout(3000);
  return new Promise((resolve) => {
    request(process.env.RIPROVA_URL, { method: "POST", headers, signal }, (response) =>
      resolve(response.resume()),
    )
      .on("error", () => resolve(undefined))
      .end(JSON.stringify(body));
  });
}

async function pay() {
  for (let attempt = 0; has("endless") || attempt < (has("two-tries") ? 2 : 4); attempt++) {
    const header = has("other-header") ? "X-Request-Id" : "Idempotency-Key";
    const response = await post(
      has("no-key") ? {} : { [header]: has("new-key") ? randomUUID() : key },
      {
        amount: 100,
        at: has("dated-body") ? attempt : undefined,
        order: has("one-order") ? 7 : undefined,
      },
    );
    const status = response?.statusCode ?? 503;
    if (status < 300 || (status === 409 && has("409-is-success"))) return true;
    if (status < 500 && status !== 409 && status !== 429 && !has("retries-refusals")) return false;

    const hint = has("ignores-hint") ? null : response?.headers["retry-after"];
    const dateMs = has("ignores-date") ? 0 : Date.parse(hint) - Date.now();
    const askedMs = /^\d+$/.test(hint) ? hint * 1000 : dateMs || 0;
    const jitter = has("no-jitter") ? 1 : 1 + Math.random();
    const backoffMs = has("fixed-wait") ? 400 : 150 * 2 ** attempt * jitter;
    await sleep(has("no-wait") ? 0 : Math.max(askedMs, backoffMs));
  }
  return has("always-zero");
}

process.exitCode = (await pay()) && !has("always-one") ? 0 : 1;
