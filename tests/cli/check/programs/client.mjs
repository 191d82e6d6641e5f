// A sound client with no library. Each argument names a change to it.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { post } from "./post.mjs";

const has = (name) => process.argv.includes(name);
const fixed = has("constant-key")
  ? "the-one-and-only-key"
  : has("short-key") && `${process.pid % 1e6}`;
const key = fixed || (has("pid-key") ? `payment-${1e8 + (process.pid % 1e6)}` : randomUUID());

if (has("never-exits")) setInterval(() => {}, 1000);
if (has("chatty")) console.log("x".repeat(5e6));

async function pay() {
  for (let attempt = 0; has("endless") || attempt < (has("two-tries") ? 2 : 4); attempt++) {
    const header = has("other-header") ? "X-Request-Id" : "Idempotency-Key";
    const response = await post(process.env.RIPROVA_URL, {
      headers: { [header]: has("new-key") ? randomUUID() : key },
      body: JSON.stringify({
        amount: 100,
        at: has("dated-body") ? attempt : undefined,
        order: has("one-order") ? 7 : undefined,
      }),
      signal: has("no-timeout") ? undefined : AbortSignal.timeout(3000),
    });
    const status = response?.status ?? 503;
    if (status < 300 || (status === 409 && has("409-is-success"))) return true;
    if (status < 500 && status !== 409 && status !== 429) return false;

    const hint = has("ignores-hint") ? null : response?.headers["retry-after"];
    const dateMs = has("ignores-date") ? 0 : Date.parse(hint) - Date.now();
    const askedMs = /^\d+$/.test(hint) ? hint * 1000 : dateMs || 0;
    const jitter = has("no-jitter") ? 1 : 1 + Math.random();
    const backoffMs = has("fixed-wait") ? 400 : 150 * 2 ** attempt * jitter;
    await sleep(has("no-wait") || (has("hurries") && !response) ? 0 : Math.max(askedMs, backoffMs));
  }
  return has("always-zero");
}

process.exitCode = (await pay()) && !has("always-one") ? 0 : 1;
