// Solutions to the two exercises whose subject is a client.
import { mutate } from "./mutate";

const HELPERS = `
const pause = (ms) => new Promise((go) => setTimeout(go, ms));
const TRANSIENT = new Set([408, 429, 500, 502, 503, 504]);
function hinted(response) {
  const header = response?.headers.get("retry-after");
  if (!header) return 0;
  return isNaN(header) ? new Date(header) - new Date() : Number(header) * 1000;
}`;

const loop = `${HELPERS}
async function fetchWithRetry(url, opts) {
  for (let n = 0; ; n++) {
    const response = await fetch(url, { ...opts }).catch(() => undefined);
    if (response && !TRANSIENT.has(response.status)) return response;
    if (n === 4) throw new Error("no luck");
    await pause(hinted(response) + 200 * 2 ** n + Math.random() * 200);
  }
}`;

/** Behaves as the textbook recipe does: any 5xx is retried, and Retry-After is never read. */
const TEXTBOOK_CLIENT = `
async function fetchConRetry(url, opts = {}) {
  let left = opts.max ?? 5, step = 300;
  while (true) {
    const reply = await fetch(url, opts).catch(() => null);
    const final = reply && (reply.ok || (Math.floor(reply.status / 100) === 4 && ![408, 429].includes(reply.status)));
    if (final) return reply;
    if (--left === 0) throw new Error("out of attempts");
    await new Promise((go) => setTimeout(go, step + 300 * Math.random()));
    step *= 2;
  }
}`;

export const retry = {
  right: {
    loop,
    "recursion with full jitter": `${HELPERS}
      const fetchConRetry = async (url, opts = {}, n = 0) => {
        let response;
        try { response = await fetch(url, opts); } catch (error) { if (n >= 2) throw error; }
        if (response && (n >= 2 || !TRANSIENT.has(response.status))) return response;
        await pause(Math.max(hinted(response), Math.random() * 100 * 2 ** n));
        return fetchConRetry(url, opts, n + 1);
      };`,
    "promise chain with decorrelated jitter and a low cap": `${HELPERS}
      export function fetchWithRetry(url, { tries = 10, last = 100, ...init } = {}) {
        const again = (response) => {
          if (tries === 1) return Promise.reject(new Error("gave up"));
          const wait = Math.min(500, 100 + Math.random() * (3 * last - 100));
          return pause(hinted(response) + wait).then(() => fetchWithRetry(url, { ...init, tries: tries - 1, last: wait }));
        };
        return fetch(url, init).then((r) => (TRANSIENT.has(r.status) ? again(r) : r), () => again());
      }`,
    "a deadline, timeouts, and errors for refusals": `${HELPERS}
      module.exports = { async fetchWithRetry(url) {
        const deadline = performance.now() + 10_000;
        for (let ceiling = 400; ; ceiling *= 2) {
          const controller = new AbortController();
          const timer = setTimeout(() => controller.abort(), 2000);
          const request = new Request(url, { signal: AbortSignal.any([controller.signal, AbortSignal.timeout(3000)]) });
          const response = await globalThis.fetch(request.clone()).catch(() => null).finally(() => clearTimeout(timer));
          if (response?.ok) return response.json();
          await response?.body?.cancel();
          if (response && !TRANSIENT.has(response.status)) throw new Error("HTTP " + response.status);
          const left = deadline - performance.now();
          if (left <= hinted(response)) throw new Error("deadline");
          const [roll] = crypto.getRandomValues(new Uint32Array(1));
          await pause(Math.min(left, hinted(response) + ceiling / 2 + (roll % (ceiling / 2))));
        }
      } };`,
    "jitter far larger than the growth": mutate(
      loop,
      ["200 * 2 ** n", "50 * 2 ** n"],
      ["* 200", "* 1000"],
      ["n === 4", "n === 2"],
    ),
    "a script that exports it under another name": `#!/usr/bin/env node
      export { mine as fetchWithRetry };
      ${mutate(loop, ["async function fetchWithRetry", "const mine = async function"])}`,
    "the whole of a module's exports": mutate(loop, [
      "async function",
      "module.exports = async function",
    ]),
    "tried out at the bottom of the file": `${loop}
      console.log(await (await fetchWithRetry("/x", {})).json());
      fetchWithRetry("https://example.com", {}).then(console.log);`,
  },
  textbook: [
    TEXTBOOK_CLIENT,
    { permanent: "retried", "retry-after-seconds": "too-early", "retry-after-date": "too-early" },
  ],
  wrong: [
    ["success", "no-response", mutate(loop, ["return response;", "return;"])],
    ["success", "no-request", "function fetchWithRetry() { return 1; }"],
    [
      "success",
      "retried",
      mutate(loop, ["!TRANSIENT.has(response.status)", "response.status === 404"]),
    ],
    ["transient", "not-retried", mutate(loop, ["429, ", ""])],
    ["transient", "not-retried", mutate(loop, [".catch(() => undefined)", ""])],
    ["client-error", "retried", mutate(loop, ["408, ", "408, 403, "])],
    ["attempt-limit", "endless-retries", mutate(loop, ["n === 4", "false"])],
    ["attempt-limit", "endless-retries", mutate(loop, ["n === 4", "response && n === 4"])],
    ["backoff", "no-growth", mutate(loop, ["200 * 2 ** n", "0"])],
    ["backoff", "wait-shrinks", mutate(loop, ["2 ** n", "(2 ^ n)"])],
    ["backoff", "too-few-attempts", mutate(loop, ["n === 4", "n === 1"])],
    ["jitter", "no-jitter", mutate(loop, ["Math.random() * 200", "0"])],
    ["jitter", "no-jitter", mutate(loop, ["Math.random() * 200", "Math.random()"])],
    ["permanent", "retried", mutate(loop, ["500, ", "500, 501, "])],
    ["retry-after-seconds", "too-early", mutate(loop, ["* 1000", "* 1"])],
    [
      "retry-after-date",
      "too-early",
      mutate(loop, ["new Date(header) - new Date()", "parseInt(header)"]),
    ],
  ],
};

const payLoop = `${HELPERS}
async function pay(amount) {
  const key = crypto.randomUUID();
  for (let n = 0; n < 5; n++) {
    try {
      const response = await fetch("/api/payments", { method: "POST", headers: { "Idempotency-Key": key }, body: JSON.stringify({ amount }) });
      if (response.ok) return await response.json();
    } catch {}
    await pause(100 * 2 ** n * Math.random());
  }
  throw new Error("unknown outcome");
}`;
const MINT = "const key = crypto.randomUUID();";

export const pay = {
  right: {
    loop: payLoop,
    "a key of 64-bit numbers": mutate(payLoop, [
      "randomUUID()",
      "getRandomValues(new BigUint64Array(2)).join()",
    ]),
    "recursion, in cents, with a counter for keys": `${HELPERS}
      let payments = 0;
      async function paga(importo, key = "p" + ++payments, left = 2) {
        const init = { method: "POST", headers: new Headers([["idempotency-key", key]]), body: new URLSearchParams({ cents: importo * 100 }) };
        const response = await fetch(new URL("https://bank.test/pay"), init).catch(() => null);
        if (response?.ok || left === 1) return response;
        await pause(200);
        return paga(importo, key, left - 1);
      }`,
    "promise chain with a timeout shorter than the charge": `${HELPERS}
      const pay = (amount) => {
        const headers = { "IDEMPOTENCY-KEY": Math.random().toString(36) };
        const send = (n) => fetch("/pay", { method: "POST", headers, body: JSON.stringify({ amount }), signal: AbortSignal.timeout(80) })
          .then((r) => (r.ok ? r.text() : Promise.reject(r)))
          .catch((error) => (n < 6 ? pause(10 * 2 ** n).then(() => send(n + 1)) : Promise.reject(error)));
        return send(0);
      };`,
  },
  textbook: [
    `${TEXTBOOK_CLIENT}
    const paga = (importo) => fetchConRetry("/api/pagamenti", { method: "POST", body: JSON.stringify({ importo }), headers: { "Idempotency-Key": crypto.randomUUID() } });`,
    {},
  ],
  wrong: [
    ["pays", "no-amount", mutate(payLoop, ["JSON.stringify({ amount })", "{ amount }"])],
    [
      "pays",
      "not-awaited",
      `function pay(amount) { fetch("/", { method: "POST", body: amount }); }`,
    ],
    ["gets-through", "gave-up", mutate(payLoop, ["n < 5", "n < 1"])],
    ["charged-once", "no-key", mutate(payLoop, ['"Idempotency-Key": key', ""])],
    ["charged-once", "key-changed", mutate(payLoop, [": key", ": crypto.randomUUID()"])],
    ["separate-payments", "key-shared", `${MINT}${mutate(payLoop, [MINT, ""])}`],
    [
      "separate-payments",
      "key-shared",
      mutate(payLoop, ["crypto.randomUUID()", '"pay-" + amount']),
    ],
    ["simultaneous-payments", "key-shared", mutate(payLoop, ["crypto.randomUUID()", "Date.now()"])],
    ["simultaneous-payments", "key-shared", `let key;${mutate(payLoop, ["const key", "key"])}`],
    ["simultaneous-payments", "no-amount", mutate(payLoop, ["{ amount }", "{ amount: 100 }"])],
    ["gives-up", "endless-retries", mutate(payLoop, ["n < 5", "true"])],
    ["thirty-percent", "no-key", mutate(payLoop, ['"Idempotency-Key": key', ""])],
  ],
};
