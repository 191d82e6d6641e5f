// The course's listings are function bodies. Each is graded inside the rest of its program.
import { Window } from "happy-dom";
import { expect, test, vi } from "vitest";
import { failures } from "./grading";
import { edited, submission } from "./programs";

// The course needs a window to load. Vitest's own would replace Node's `Request` and `Response` too.
const page = new Window();
for (const name of [
  ...Object.keys(page),
  "location",
  "navigator",
  "innerWidth",
  "innerHeight",
  "addEventListener",
  "matchMedia",
]) {
  if (!(name in globalThis)) vi.stubGlobal(name, page[name]?.bind?.(page) ?? page[name]);
}
const { STEPS } = await import("../../../www/screens/course/path");

const PROGRAMS = {
  pay: (body) => `
    const sleep = (ms) => new Promise((go) => setTimeout(go, ms));
    const isFinal = (res) => res && res.status < 500 && ![408, 409, 429].includes(res.status);
    const send = (amount, key) => fetch("/api/payments", {
      method: "POST", headers: key && { "Idempotency-Key": key }, body: JSON.stringify({ amount }), signal: AbortSignal.timeout(5000),
    }).catch(() => null);
    function backoff(n, res) {
      const header = res?.headers.get("Retry-After");
      const hint = Math.max(0, header * 1000 || Date.parse(header) - Date.now() || 0);
      if (hint > 60_000) throw new Error("Too long to wait");
      return hint + Math.random() * 300 * 2 ** n;
    }
    async function pay(amount) {\n${body}\n}`,
  handler: (body) => `
    async function handlePayment({ headers: { "idempotency-key": key }, body, rawBody: raw }) {
      if (!key) return { status: 400 };\n${body}\n}`,
  webhook: (body) => `
    ${edited(submission("webhook/right/inbox"), ["function handleWebhook", "function unused"])}
    const applyInbox = work;
    async function saveToInbox(event) {
      if (!(await edit((inbox) => [...inbox, event]))) throw new Error("busy");
    }
    async function handleWebhook(req, res) {\n${body}\n}`,
  checkout: (body) => `
    async function recover() {
      for (const [key, cart] of await db.entries()) await checkout(cart, key);
    }
    async function checkout(cart, key) {\n${body}\n}`,
};

const RIGHT = undefined;

/** By step: its exercise, and for each side the check that it must fail, with the reason. */
const SHOWN = {
  "lost-response": ["pay", "charged-once: charged-at-most-once no-key", RIGHT],
  "new-key": ["pay", "charged-once: charged-at-most-once key-changed", RIGHT],
  race: ["handler", "overlap: charged-at-most-once", RIGHT],
  crash: ["handler", "crash: charged-at-most-once no-key", RIGHT],
  // Three attempts are too few for this step's outage, but they are no bug.
  loop: ["pay", RIGHT, RIGHT],
  "early-2xx": ["webhook", "crash: no-event-lost", RIGHT],
  outbox: ["checkout", "crash-and-leave: payment-ends-with-order", RIGHT],
};

const listings = STEPS.flatMap((step) =>
  Object.entries(step.show?.code ?? {}).map(([side, lines]) => [step.name, side, lines]),
);

test("the course shows a listing in just these steps", () => {
  expect([...new Set(listings.map(([step]) => step))]).toEqual(Object.keys(SHOWN));
});

test.each(listings)(
  "in %s, the listing of side %s is as right as it is shown",
  async (step, side, lines) => {
    const [exercise, a, b] = SHOWN[step];
    const code = PROGRAMS[exercise](lines.map(([source]) => source).join("\n"));
    const [check, reason] = { a, b }[side]?.split(": ") ?? [];
    const failed = await failures(exercise, code, check && { checks: [check] });
    expect(failed).toEqual(check ? { [check]: reason } : {});
  },
);
