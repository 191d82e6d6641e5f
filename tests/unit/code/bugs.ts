// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
// Right programs with one bug put in: what it is, the check and reason that find it, and the code.
import { edited, listing, submission } from "./programs";

type Edit = [from: string, to: string];
type Bug = [what: string, found: string, code: string];

const editing =
  (code: string) =>
  (what: string, found: string, ...edits: Edit[]): Bug => [what, found, edited(code, ...edits)];

const retry = editing(listing("retry", "solution"));
const pay = editing(listing("pay", "solution"));
const handler = editing(listing("handler", "solution"));
const locking = editing(submission("handler/right/lock-and-look"));
const webhook = editing(listing("webhook", "solution"));
const outbox = editing(listing("checkout", "solution"));
const intent = editing(submission("checkout/right/intent"));
const queued = editing(submission("checkout/right/through-the-queue"));

const WAIT = "hint + Math.random() * 300 * 2 ** attempt";
const KEY = "crypto.randomUUID()";
const MINT = `const key = ${KEY};`;
const HINT = "hint = retryAfterMs(res);";
const RETURN = "if (last || !RETRY.includes(res.status)) return res;";
const CHARGE = "await processPayment(req.body, key)";
const VERIFY = "if (!verifySignature(req)) return { status: 400 };";
const APPLY = "await applyEvent(event);";
const RECORD = "await store.set(key, event.version);";

// biome-ignore format: one bug a line
export const BUGS: Record<string, Bug[]> = {
  retry: [
    retry("logs the body before returning it", "success: body-used", [RETURN, `console.log(await res.text()); ${RETURN}`]),
    retry("returns only whether it worked", "success: success-not-returned", ["status)) return res;", "status)) return res.ok;"]),
    retry("drops the query", "success: wrong-request", ["fetch(url,", 'fetch(url.split("?")[0],']),
    retry("sends nothing", "success: no-request", ["for (let", "return 1; for (let"]),
    retry("does not wait for the answer", "success: not-awaited", ["for (let", "fetch(url); return; for (let"]),
    retry("gives up on a network error", "transient: not-retried", ["if (last || options.signal?.aborted)", ""]),
    retry("makes two attempts", "transient: not-retried", ["attempt === 5", "attempt === 2"]),
    retry("throws away the last attempt's success", "transient: threw", [RETURN, `if (last) throw new Error("out"); ${RETURN}`]),
    retry("parses every body first", "transient: threw", ["} catch (error) {", "} catch (error) { if (error instanceof SyntaxError) throw error;"], [RETURN, `await res.clone().json(); ${RETURN}`]),
    retry("retries a refusal that it threw itself", "client-error: retried", [RETURN, `if (res.status === 404) throw new Error("no"); ${RETURN}`]),
    retry("takes only 200 for a success", "same-request: retried", ["!RETRY.includes(res.status)", "res.status === 200 || (res.status > 399 && !RETRY.includes(res.status))"]),
    retry("spreads a Headers object", "same-request: wrong-request", ["...options, signal", "...options, headers: { ...options.headers }, signal"]),
    retry("replaces the caller's key", "same-request: wrong-request", ["const signal =", `const headers = new Headers(options.headers); headers.set("Idempotency-Key", ${KEY}); const signal =`], ["...options, signal", "...options, headers, signal"]),
    retry("does not count network errors", "attempt-limit: endless-retries", ["if (last || options.signal?.aborted) throw error;", "attempt--;"]),
    retry("starts counting again when the failure changes", "attempt-limit: endless-retries", ["for (let attempt = 1;", "for (let attempt = 1, seen;"], [HINT, `${HINT} seen = true;`], ["throw error;", "throw error; if (seen) { seen = false; attempt = 1; }"]),
    retry("throws an error that it never caught", "attempt-limit: silent-failure", ["for (let", "let lastError; for (let"], ["const last = attempt === 5;", "if (attempt > 5) throw lastError; const last = false;"]),
    retry("falls back to an empty success", "attempt-limit: false-success", [RETURN, `if (last && !res.ok) return Response.json([]); ${RETURN}`]),
    retry("uses ^ for the power", "backoff: wait-shrinks", ["2 ** attempt", "(2 ^ attempt)"]),
    retry("waits the same each time after a 429", "backoff: no-growth", [HINT, `${HINT} if (res.status === 429) { await sleep(hint + 1000); continue; }`]),
    retry("multiplies milliseconds by 1,000", "backoff: wait-too-long", ["* 300 *", "* 100_000 *"]),
    retry("adds less than a millisecond of jitter", "jitter: no-jitter", [WAIT, "hint + Math.random() + 300 * 2 ** attempt"]),
    retry("loses its jitter to a cap", "jitter: no-jitter", [WAIT, "hint + Math.min(300 * 2 ** attempt, 300 * 2 ** attempt + Math.random() * 300)"]),
    retry("retries any 5xx", "permanent: retried", ["!RETRY.includes(res.status)", "(res.status < 500 && !RETRY.includes(res.status))"]),
    retry("reads the hint only on a 429", "retry-after-seconds: too-early", [HINT, `if (res.status === 429) ${HINT}`]),
    retry("reads only the first hint", "retry-after-seconds: too-early", [HINT, `if (attempt === 1) ${HINT}`]),
    retry("jitters the hint downwards", "retry-after-seconds: too-early", [WAIT, "Math.random() * (hint + 300 * 2 ** attempt)"]),
    retry("reads a date with parseInt", "retry-after-date: too-early", ["Date.parse(value) - Date.now()", "parseInt(value)"]),
    retry("caps the hint and comes back early", "retry-after-extreme: too-early", ["if (hint > 60_000) return res;", "hint = Math.min(hint, 60_000);"]),
    retry("waits for hours", "retry-after-extreme: still-waiting", ["60_000", "2 ** 30"]),
    retry("lets a date in the past cancel its backoff", "always-waits: no-pause", ["Math.max(0, Date.parse(value) - Date.now() || 0)", "Date.parse(value) - Date.now() || 0"]),
    retry("retries a timeout at once", "timeout: no-pause", ["throw error;", 'throw error; if (error.name === "TimeoutError") continue;']),
    retry("takes its own timeout for a cancel", "timeout: not-retried", ["options.signal?.aborted", "error instanceof DOMException"]),
    retry("has no timeout when the caller has a signal", "timeout: no-timeout", ["AbortSignal.any(signals)", "signals.at(-1)"]),
    retry("times out too soon", "timeout: timeout-too-short", ["timeout(5000)", "timeout(300)"]),
    retry("looks at the signal only between attempts", "cancel: cancel-ignored", ["if (options.signal) signals.push(options.signal);", "options.signal?.throwIfAborted();"]),
    retry("retries a cancel", "cancel: retried-after-cancel", [" || options.signal?.aborted", ""]),
    retry("keeps its count between calls", "several-calls: not-retried", ["// For requests", "let failures = 0; //"], ["attempt === 5", "++failures >= 5"]),
  ],
  pay: [
    pay("forgets to stringify", "pays: no-amount", ["JSON.stringify({ amount })", "{ amount }"]),
    pay("sends a fixed amount", "pays: no-amount", ["{ amount }", "{ amount: 100, asked: amount }"]),
    pay("returns true instead of the receipt", "pays: success-not-returned", ["res.json()", "true"]),
    pay("misspells a name inside its own catch", "pays: threw", ["await send(amount, key).catch(() => null)", "await (async () => sned(amount, key))().catch(() => null)"]),
    pay("puts the key in the body only", "charged-once: charged-at-most-once no-key", ['"Idempotency-Key": key,', ""], ["{ amount }", "{ amount, key }"]),
    pay("misnames the header", "charged-once: charged-at-most-once no-key", ["Idempotency-Key", "Idempotency_Key"]),
    pay("adds the attempt to the key", "charged-once: charged-at-most-once key-changed", ["send(amount, key).", "send(amount, key + attempt)."]),
    pay("adds the key only to retries", "charged-once: charged-at-most-once key-changed", ["send(amount, key).", 'send(amount, attempt > 1 ? key : "").']),
    pay("stamps the body with the time", "charged-once: request-changed", ["{ amount }", "{ amount, at: Date.now() }"]),
    pay("tries another address", "charged-once: request-changed", ['"/api/payments"', '"/api/payments?t=" + Date.now()']),
    pay("makes a new key after a 500", "gets-through: charged-at-most-once key-changed", ["const key", "let key"], ["const hint", `if (res?.status === 500) key = ${KEY}; const hint`]),
    pay("takes a 504 for paid", "gets-through: false-success", ["const hint", 'if (res?.status === 504) return { status: "accepted" }; const hint']),
    pay("takes a 422 for already paid", "refused: false-success", ["if (res && !RETRY", "if (res?.status === 422) return { paid: true }; if (res && !RETRY"]),
    pay("retries a declined card", "refused: retried", ["[408,", "[402, 408,"]),
    pay("only logs that it gave up", "gives-up: silent-failure", ['throw new Error("Outcome unknown");', 'return console.error("no luck");']),
    pay("waits the same each time", "backoff: no-growth", ["2 ** attempt", "2"]),
    pay("has no jitter", "jitter: no-jitter", ["Math.random() * ", ""]),
    pay("makes one key for the page", "separate-payments: key-shared", [MINT, ""], ["// 409", `${MINT} //`]),
    pay("keeps the key of a payment that it gave up on", "separate-payments: key-shared", [MINT, `key ??= ${KEY};`], ["// 409", "let key; //"], ["return res.json();", "return (key = null), res.json();"]),
    pay("keeps the key in a shared variable", "simultaneous-payments: key-shared", ["const key", "key"], ["// 409", "let key; //"]),
    pay("merges payments of one amount", "simultaneous-payments: no-request", ["async function pay(amount) {", "const open = {}; const pay = (amount) => (open[amount] ??= run(amount).finally(() => delete open[amount])); async function run(amount) {"]),
    pay("sends no key", "thirty-percent: charged-at-most-once no-key", ['"Idempotency-Key": key,', ""]),
    pay("takes a 409 for a refusal", "in-progress: not-retried", ["408, 409,", "408,"]),
    pay("does not count a 409", "in-progress: endless-retries", ["const hint", "if (res?.status === 409) attempt = 1; const hint"]),
    pay("takes seconds for milliseconds", "retry-after-seconds: too-early", ["value * 1000", "Number(value)"]),
    pay("knows no dates", "retry-after-date: too-early", ["Date.parse(value)", "NaN"]),
    pay("waits however long it is told", "retry-after-extreme: too-early", [" || hint > 60_000", ""]),
    pay("lets any hint replace its backoff", "always-waits: no-pause", [WAIT, 'res?.headers.has("retry-after") ? hint : Math.random() * 300 * 2 ** attempt']),
    pay("makes a new key after a timeout", "timeout: charged-at-most-once key-changed", ["const key", "let key"], ["() => null", `({ name }) => { if (name === "TimeoutError") key = ${KEY}; }`]),
    pay("has a million keys", "unique-keys: key-shared", [KEY, "Math.floor(Math.random() * 1e6)"]),
    pay("has the time and a short random number as its key", "unique-keys: key-shared", [KEY, 'Date.now() + "-" + Math.random().toString(36).slice(2, 6)']),
  ],
  handler: [
    handler("makes a receipt up", "charges: confirmed-means-charged", [CHARGE, '{ id: "ch_1" }']),
    handler("does not wait for the bank", "charges: confirmed-means-charged", [CHARGE, "processPayment(req.body, key)"]),
    handler("charges cents as euros", "charges: no-amount", ["(req.body, key)", "({ amount: req.body.amount * 100 }, key)"]),
    handler("reads the header in capitals", "charges: refused", ['"idempotency-key"', '"Idempotency-Key"']),
    handler("takes too long", "charges: no-answer", ["const payload", "await new Promise((go) => setTimeout(go, 2500)); const payload"]),
    handler("leaves it all to the bank's key", "replay: reached-bank-again", ["await idempotencyStore.claim(key, { ttl: 30 })", "true"]),
    handler("answers a repeat with no receipt", "replay: no-receipt", ["return saved.response;", "return { status: 200 };"]),
    handler("answers every repeat with 409", "replay: answered-eventually", ["return saved.response;", "return { status: 409 };"]),
    handler("compares objects with !==", "replay: refused", ["JSON.stringify(req.body)", "req.body"]),
    handler("files payments by their body", "distinct-keys: confirmed-means-charged", ['req.headers["idempotency-key"]', "req.rawBody"]),
    handler("gives the bank one key for all", "distinct-keys: confirmed-means-charged", ["(req.body, key)", '(req.body, "key")']),
    handler("keeps the key in a shared variable", "distinct-keys: confirmed-means-charged", ["const key", "key"], ["async function", "let key; async function"]),
    locking("has one lock for every customer", "distinct-keys: refused", ['claim("lock " + key', 'claim("lock"'], ['delete("lock " + key', 'delete("lock"']),
    handler("makes up a missing key", "missing-key: keyless-charged", ['["idempotency-key"]', `["idempotency-key"] ?? ${KEY}`]),
    handler("accepts an empty key", "missing-key: keyless-charged", ["(!key)", "(key === undefined)"]),
    handler("reads a missing key's length", "missing-key: threw", ["(!key)", "(!key.length)"]),
    handler("compares only the amount", "changed-payload: wrong-status", ["JSON.stringify(req.body)", "req.body.amount"]),
    handler("joins the body to the key", "changed-payload: change-charged", ['["idempotency-key"];', '["idempotency-key"] + req.rawBody;']),
    handler("forgets the payment when the body differs", "changed-payload: reached-bank-again", ["return { status: 422 };", "return idempotencyStore.delete(key).then(() => ({ status: 422 }));"]),
    handler("keeps the bodies in memory", "instances: wrong-status", ["async function", "const bodies = {}; async function"], ["const record", "bodies[key] = payload; const record"], ["saved.payload", "(bodies[key] ?? payload)"]),
    handler("reserves with get and set", "overlap: reached-bank-again", ["await idempotencyStore.claim(key, { ttl: 30 })", "!(await idempotencyStore.get(key)) && !(await idempotencyStore.set(key, { busy: true }, { ttl: 30 }))"], ["(!saved)", "(!saved || saved.busy)"]),
    handler("has a claim shorter than the bank", "overlap: reached-bank-again expired", ["ttl: 30", "ttl: 1"]),
    handler("answers 202 while it works", "overlap: confirmed-means-charged", ["status: 409", "status: 202"]),
    handler("answers 429 while it works", "overlap: wrong-status", ["status: 409", "status: 429"]),
    locking("does not look again under the lock", "overlap: reached-bank-again", ["    row = await idempotencyStore.get(key);\n    if (!row)", "if (!row)"]),
    locking("frees a lock that it did not win", "overlap: reached-bank-again", ['return new Response("busy", { status: 409 });', 'return idempotencyStore.delete("lock " + key).then(() => ({ status: 409 }));']),
    handler("remembers for ten minutes", "late-retry: reached-bank-again expired", ["86_400", "600"]),
    handler("takes a throw for a declined card", "failing-bank: refused", [`${CHARGE};`, `${CHARGE}.catch(() => null); if (!receipt) return { status: 402 };`]),
    editing(submission("handler/right/express"))("never answers after a throw", "failing-bank: never-settles", ["next(error)", "{}"]),
    handler("takes a throw for a success", "failing-bank: confirmed-means-charged", [CHARGE, `${CHARGE}.catch(console.error)`]),
    handler("remembers a failure for a day", "failing-bank: answered-eventually", [CHARGE, `${CHARGE}.catch(() => null)`], ["status: 201,", "status: receipt ? 201 : 502,"]),
    handler("gives the bank a new key each time", "failing-bank: charged-at-most-once key-changed", ["(req.body, key)", `(req.body, ${KEY})`]),
    handler("gives its claim milliseconds", "crash: answered-eventually claim-held", ["ttl: 30", "ttl: 30_000"]),
    handler("overwrites its claim with a mark that never lapses", "crash: answered-eventually", ["const receipt", "await idempotencyStore.set(key, { payload, response: { status: 409 } }); const receipt"]),
    handler("answers before it has saved", "crash: reached-bank-again", ["await idempotencyStore.set", "idempotencyStore.set"]),
  ],
  webhook: [
    webhook("verifies a body that it wrote again", "applies: accepted-eventually", ["verifySignature(req)", "verifySignature({ ...req, rawBody: JSON.stringify(req.body) })"]),
    webhook("never frees its lock", "applies: event-refused", ["await store.delete(lock);", ""]),
    webhook("files versions by status", "applies: no-event-lost", ["version:${event.order}", "version:${event.status}"]),
    editing(submission("webhook/right/waits-for-lock"))("waits for its own lock to lapse", "applies: no-answer", ['await store.delete("busy");', ""]),
    webhook("lets an equal version through", "duplicates: applied-at-most-once", ["event.version >", "event.version >="]),
    webhook("answers a duplicate with 409", "duplicates: accepted-eventually", [`${RECORD}\n    }`, `${RECORD} } else return { status: 409 };`]),
    webhook("never calls the check", "forgeries: no-forged-event", ["!verifySignature(req)", "!verifySignature"]),
    webhook("thanks the forger", "forgeries: forgery-accepted", ["status: 400", "status: 200"]),
    webhook("marks an id as seen before verifying", "forgeries: no-event-lost", [VERIFY, `const isNew = await store.claim(req.body.id); ${VERIFY} if (!isNew) return { status: 200 };`]),
    webhook("locks before verifying, and leaves the lock", "forgeries: event-refused", [VERIFY, ""], ["try {", `${VERIFY} try {`]),
    webhook("orders events by when they were sent", "reordering: no-stale-event", ["req.body;", '{ ...req.body, version: Number(req.headers["webhook-timestamp"]) };']),
    webhook("records a late event's version too", "reordering: no-stale-event", [`${RECORD}\n    }`, `} ${RECORD}`]),
    webhook("forgets versions after five minutes", "late-duplicate: applied-at-most-once expired", ["event.version);", "event.version, { ttl: 300 });"]),
    webhook("locks in memory", "simultaneous: applied-at-most-once", ["async function", "const held = new Set(); async function"], ["await store.claim(lock, { ttl: 30 })", "!held.has(lock) && held.add(lock)"], ["await store.delete(lock)", "held.delete(lock)"]),
    webhook("reads the version before locking", "simultaneous: applied-at-most-once", ["const won", "const seen = await store.get(`version:${event.order}`); const won"], ["(await store.get(key))", "seen"]),
    webhook("frees a lock that it did not win", "simultaneous: applied-at-most-once", ["if (!won) return { status: 409 };\n  try {", "try { if (!won) return { status: 409 };"]),
    webhook("has a lock shorter than the work", "simultaneous: applied-at-most-once expired", ["ttl: 30", "ttl: 2"]),
    webhook("locks the event, not the order", "overlapping-events: no-stale-event", ["lock:${event.order}", "lock:${event.id}"]),
    webhook("keeps the event in a shared variable", "overlapping-events: no-event-lost", ["const event", "event"], ["async function", "let event; async function"]),
    webhook("answers 200 whatever happens", "failing-apply: no-event-lost", ["} finally {", "} catch { return { status: 200 }; } finally {"]),
    webhook("records and applies at once", "failing-apply: no-event-lost", [APPLY, ""], [RECORD, "await Promise.all([applyEvent(event), store.set(key, event.version)]);"]),
    webhook("records first, and undoes that only on a throw", "crash: no-event-lost", [RECORD, ""], [APPLY, `${RECORD} await applyEvent(event).catch(async (error) => { await store.set(key, event.version - 1); throw error; });`]),
    webhook("has a lock that never lapses", "crash: accepted-eventually claim-held", [", { ttl: 30 }", ""]),
    ["keeps its inbox in memory", "crash: no-event-lost", edited(submission("webhook/right/inbox"), ["const edit =", "let inbox = []; const edit = async (change) => (inbox = change(inbox)); const unused ="], ['!(await store.get("inbox"))?.length', "!inbox.length"], ['of await store.get("inbox")', "of inbox"])],
  ],
  checkout: [
    ["does nothing", "completes: confirmed-means-charged", "function checkout() {}"],
    intent("sends no email", "completes: order-is-emailed", ["await sendEmail();", ""]),
    intent("pays the cart rather than its total", "completes: no-amount", ["cart.total", "cart"]),
    outbox("misspells the message's type", "completes: payment-ends-with-order no-consumer", ["create-order", "create_order"]),
    outbox("leaves everything to the recovery", "completes: confirmed-means-charged", ["return finish(cart, key);", ""]),
    outbox("emails, and has the worker email too", "completes: emailed-twice", ["return { id };", "await new Promise((go) => setTimeout(go, 500)); await sendEmail();"]),
    intent("makes a new key for the bank", "repeated: charged-at-most-once key-changed", ["cart.total, key", `cart.total, ${KEY}`]),
    intent("orders without a key", "repeated: ordered-at-most-once", ["createOrder(cart, key)", "createOrder(cart)"]),
    outbox("pushes no payment id", "repeated: ordered-at-most-once", [", paymentId: id", ""]),
    intent("has the total as the bank's key", "customers: key-shared", ["cart.total, key", "cart.total, cart.total"]),
    intent("has one key for every order", "customers: payment-ends-with-order", ["createOrder(cart, key)", 'createOrder(cart, "order")']),
    intent("keeps the cart in a shared variable", "customers: payment-ends-with-order", ["async function checkout(cart, key) {", "let cart, key; async function checkout(...given) { [cart, key] = given;"], ["cart.total, key", "given[0].total, given[1]"]),
    intent("takes an open intent for a finished one", "crash-and-retry: confirmed-means-charged", ["await db.set", "if (await db.get(key)) return; await db.set"]),
    queued("sets its consumer up inside checkout", "crash-and-leave: confirmed-means-charged no-consumer", ['coda.consume("passo"', 'const listen = () => coda.consume("passo"'], ["await step({ carrello", "listen(); await step({ carrello"], ['checkout({ id: "cart_1", totale: 50 }, "demo");', ""]),
    queued("acknowledges before the work is done", "crash-and-leave: payment-ends-with-order", ["await STEPS[message.n](message);\n  await step({ ...message, n: message.n + 1 });", "STEPS[message.n](message).then(() => step({ ...message, n: message.n + 1 }));"]),
    intent("saves its intent after paying", "crash-and-leave: payment-ends-with-order", ["await db.set(key, cart);", ""], ["await createOrder", "await db.set(key, cart); await createOrder"]),
    intent("recovers without the key", "crash-and-leave: charged-at-most-once no-key", ["await checkout(cart, key);", "await pay(cart.total), await createOrder(cart, key), await sendEmail(), await db.delete(key);"]),
    outbox("pushes outside the transaction", "crash-and-leave: payment-ends-with-order", ['await tx.push({ type: "create-order", paymentId: id });', ""], ["return { id };", 'await queue.push({ type: "create-order", paymentId: id });']),
    ["orders before paying, and does not recover", "crash-and-leave: order-unpaid", "async function checkout(cart, key) { await createOrder(cart, key); await pay(cart.total, key); await sendEmail(); }"],
    intent("keeps its intents in one row, outside a transaction", "busy-crash: payment-ends-with-order", ["await db.set(key, cart);", 'await db.set("open", { ...(await db.get("open")), [key]: cart });'], ["await db.delete(key);", 'await db.set("open", { ...(await db.get("open")), [key]: undefined });'], ["await db.entries()", 'Object.entries((await db.get("open")) ?? {})']),
    intent("drops its intent whatever happens", "failing-steps: payment-ends-with-order", ["const payment", "try { const payment"], ["await db.delete(key);\n  return payment;", "} finally { await db.delete(key); }"]),
    intent("lets the email fail quietly", "failing-steps: order-is-emailed", ["sendEmail()", "sendEmail().catch(console.warn)"]),
    outbox("takes a throw for a declined card", "failing-steps: payment-ends-with-order", ["cart.total, key)", "cart.total, key).catch(async (error) => { await db.delete(key); throw error; })"]),
    outbox("recovers what is finished too", "restart: finished-work-repeated", ["if (!intent.paid) ", ""]),
  ],
};
