// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
// The mutants that pass every check, by program, each under the reason why it is still right.

const LONGER_WAIT = "It only waits longer";
const LONGER_MEMORY = "It only remembers for longer";
const WORDING = "Only a name or a message changes";
const STATUS_200 = "An answer with no status is a 200";
const LOCK_LAPSES = "A lock that is left behind lapses, and the work is recorded by then";
const ANY_ANSWER = "The task does not say what a checkout returns";
const RECOVERED = "The intent stays open until the write lands, so recovery finishes the job";
const LINEAR = "The waits still grow, by adding rather than doubling";
const TRIAL = "Only the trial at the bottom changes";
const PARALLEL = "Recoveries may run side by side";

export const HARMLESS: Record<string, Record<string, string[]>> = {
  "retry/solution": {
    [LONGER_WAIT]: [
      "0 to 1000 in hint = 0",
      '"" to "7" in res.headers.get("Retry-After") ?? ""',
      "0 to 1000 in Math.max(0, Date.parse(value) - Date.now() |",
      "0 to 1000 in Date.parse(value) - Date.now() || 0",
    ],
    [LINEAR]: ["* in 2 ** attempt"],
  },
  "pay/solution": {
    [LONGER_WAIT]: [
      "0 to 1000 in res ? retryAfterMs(res) : 0",
      '"" to "7" in res.headers.get("Retry-After") ?? ""',
      "0 to 1000 in Math.max(0, Date.parse(value) - Date.now() |",
      "0 to 1000 in Date.parse(value) - Date.now() || 0",
    ],
    [LINEAR]: ["* in 2 ** attempt"],
    [WORDING]: ['"Outcome unknown" to "other" in new Error("Outcome unknown")'],
    "A receipt that is cut off may also be a throw": [
      "no await on res.clone().text()",
      "drop await res.clone().text();",
    ],
    "This endpoint never answers 408": ["408 to 200 in [408, 409, 429, 500, 502, 503, 504]"],
    "The task allows any address": [
      '"/api/payments" to "other" in fetch("/api/payments", { method: "POST", hea',
    ],
  },
  "handler/solution": {
    [STATUS_200]: ["no status: 201 in { status: 201, body: receipt }"],
    [LONGER_MEMORY]: [
      "86_400 to 86400000 in ttl: 86_400",
      "no last argument in idempotencyStore.set(key, record, { ttl: 86_",
    ],
    "It goes on to read the same response from the store": [
      "drop return response;",
      "no return of response",
    ],
  },
  "webhook/solution": {
    [STATUS_200]: ["drop return { status: 200 };", "no return of { status: 200 }"],
    [LOCK_LAPSES]: ["no await on store.delete(lock)"],
  },
  "checkout/solution": {
    "A transaction's writes are collected at once": [
      "no await on tx.set(key, { cart })",
      "no await on tx.set(key, { cart, paid: true })",
      'no await on tx.push({ type: "create-order", paymentId: i',
    ],
    "Nothing reads the cart of a paid intent": ["no cart in { cart, paid: true }"],
    "It accepts the checkout once the intent is saved, and finishes it afterwards": [
      "no return of finish(cart, key)",
    ],
    [RECOVERED]: ["no await on db.transaction(async (tx) => { await tx.set("],
    [ANY_ANSWER]: ["drop return { id };", "no return of { id }"],
    [PARALLEL]: ["no await on finish(intent.cart, key)"],
  },
  "retry/right/recursion": {
    [WORDING]: [
      '"HTTP " to "other" in "HTTP " + response.status',
      '- in "HTTP " + response.status',
    ],
    [LINEAR]: ["* in 2 ** n"],
    "The timer or the listener fires later, on an attempt that is over": [
      '"abort" to "other" in opts.signal?.removeEventListener("abort", st',
      "drop clearTimeout(timer);",
      'drop opts.signal?.removeEventListener("abort", st',
    ],
  },
  "pay/right/wrapper": {
    [LINEAR]: ["* in 2 ** n"],
    [LONGER_WAIT]: ["200 to 500 in 200 * 2 ** n", "200 to 500 in Math.random() * 200"],
    "Jitter downwards spreads clients just as well": ["- in 200 * 2 ** n + Math.random() * 200"],
    "The key only gets longer": ["2 to 0.002 in Math.random().toString(36).slice(2)"],
    [TRIAL]: [
      "20 to 0.02 in setTimeout(() => paga(96).then(console.log),",
      "20 to 20000 in setTimeout(() => paga(96).then(console.log),",
      "96 to 0.096 in paga(96)",
      "96 to 96000 in paga(96)",
      "drop setTimeout(() => paga(96).then(console.log),",
      "no last argument in setTimeout(() => paga(96).then(console.log),",
    ],
  },
  "handler/right/lock-and-look": {
    [WORDING]: [
      '"changed" to "other" in new Response("changed", { status: 422 })',
      '"busy" to "other" in new Response("busy", { status: 409 })',
    ],
    "It looks again under the lock": [
      "drop return replay(row);",
      "no return of replay(row)",
      "drop if (row) return replay(row);",
    ],
    [LONGER_MEMORY]: [
      "3600 to 3600000 in ttl: 3600",
      "no last argument in idempotencyStore.set(key, row, { ttl: 3600 }",
    ],
    [LOCK_LAPSES]: [
      '"lock " to "other" in "lock " + key',
      '"lock " to "other" in "lock " + key #2',
      '- in "lock " + key #2',
      'no await on idempotencyStore.delete("lock " + key)',
      'drop await idempotencyStore.delete("lock " + key)',
    ],
  },
  "webhook/right/in-turn": {
    "Any negative number is below every version": ["1 to 0.001 in -1", "1 to 1000 in -1"],
    [LONGER_MEMORY]: [
      "3600 to 3600000 in ttl: 3600",
      "no last argument in store.set(`version/${order}`, version, { ttl",
    ],
    [LOCK_LAPSES]: ["no await on store.delete(`lock/${order}`)"],
    [TRIAL]: [
      "no body: {} in { headers: {}, body: {} }",
      "no await on new Promise((sendStatus) => gestisciWebhook(",
      "200 to 500 in status !== 200",
      "=== in status !== 200",
      '"Refused, as it should be" to "other" in new Error("Refused, as it should be")',
      'drop throw new Error("Refused, as it should be");',
      'drop if (status !== 200) throw new Error("Refused',
      "negate status !== 200",
    ],
  },
  "checkout/right/intent": {
    [RECOVERED]: ["no await on db.delete(key)"],
    [ANY_ANSWER]: ["drop return payment;", "no return of payment"],
    [PARALLEL]: ["no await on checkout(cart, key)"],
  },
};
