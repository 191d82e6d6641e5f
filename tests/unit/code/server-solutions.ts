// Solutions to the three exercises whose subject is a server.
import { mutate } from "./mutate";

const claiming = `
async function handlePayment({ headers, body }) {
  const key = headers["idempotency-key"];
  if (!key) return { status: 400 };
  const known = await idempotencyStore.get(key);
  if (known) return known.amount === body.amount ? known.receipt : { status: 422 };
  if (!(await idempotencyStore.claim(key))) return { status: 409 };
  const receipt = await processPayment(body);
  await idempotencyStore.set(key, { amount: body.amount, receipt });
  return receipt;
}`;
const CLAIM = "if (!(await idempotencyStore.claim(key))) return { status: 409 };";

export const handler = {
  right: {
    "straight through": claiming,
    "a loop that waits for the winner, with responses and a digest": `
      async function gestisciPagamento(req) {
        const key = req.headers.get("Idempotency-Key");
        if (key === null) return new Response(null, { status: 400 });
        const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(await req.text()));
        const print = new Uint8Array(digest).join();
        if (await idempotencyStore.claim("lock " + key)) {
          await idempotencyStore.set(key, [print, await processaPagamento(await req.json())]);
        }
        let row;
        while (!(row = await idempotencyStore.get(key))) await new Promise((go) => setTimeout(go, 20));
        return row[0] === print ? Response.json(row[1]) : new Response("changed", { status: 422 });
      }`,
    "recursion, and errors for refusals": `
      const refuse = (statusCode) => { throw Object.assign(new Error("no"), { statusCode }); };
      async function handlePayment(req, tries = 2) {
        const key = req.get("Idempotency-Key") ?? refuse(400);
        const row = await idempotencyStore.get(key);
        if (row) return row.raw === req.rawBody ? { statusCode: 200, body: JSON.stringify(row.result) } : refuse(409);
        if (!(await idempotencyStore.claim(key))) return tries ? handlePayment(req, tries - 1) : { status: 202 };
        await idempotencyStore.set(key, { raw: req.rawBody, result: await processPayment(req.body) }, { ttl: 3600 });
        return handlePayment(req);
      }`,
    "built-in errors for refusals": mutate(
      claiming,
      ["{ headers, body }) {", "req) { const { headers, body } = req;"],
      ['headers["idempotency-key"]', 'req.header("Idempotency-Key")'],
      [
        "(!key) return { status: 400 }",
        '(!headers.has("Idempotency-Key")) throw new TypeError("no key")',
      ],
      ["{ status: 422 }", 'Promise.reject(new RangeError("another amount"))'],
    ),
    "promise chain": `
      const handlePayment = ({ headers: { "idempotency-key": key }, body }) => !key ? { error: "no key" } :
        idempotencyStore.claim(key).then((won) => won
          ? processPayment(body).then((paid) => idempotencyStore.set(key, paid).then(() => paid))
          : idempotencyStore.get(key).then((paid) => paid?.importo === body.importo ? paid : Promise.reject(new Error("busy or changed"))));
      handlePayment({ headers: { "idempotency-key": "k1" }, body: { importo: 5 } }).then(console.log);`,
  },
  // Behaves as the textbook recipe does: get, charge, then set.
  textbook: [
    `async function gestisciPagamento({ headers, body }) {
      let outcome = await idempotencyStore.get(headers["idempotency-key"]);
      if (!outcome) {
        outcome = await processaPagamento(body);
        await idempotencyStore.set(headers["idempotency-key"], outcome, { ttl: 86400 });
      }
      return outcome;
    }`,
    {
      overlap: "charged-at-most-once",
      "missing-key": "confirmed-means-charged",
      "changed-payload": "confirmed-means-charged",
    },
  ],
  wrong: [
    ["charges", "confirmed-means-charged", `const handlePayment = () => ({ id: "ch_1" });`],
    ["charges", "refused", "const handlePayment = () => ({ status: 409 });"],
    [
      "charges",
      "no-answer",
      "const handlePayment = () => new Promise((go) => setTimeout(go, 5000));",
    ],
    ["charges", "no-receipt", mutate(claiming, ["return receipt;", ""])],
    ["replay", "charged-at-most-once", "const handlePayment = (req) => processPayment(req.body);"],
    ["replay", "no-receipt", mutate(claiming, ["known.receipt", "{ status: 200 }"])],
    ["replay", "refused", mutate(claiming, ["known.receipt", "{ status: 409 }"])],
    [
      "replay",
      "charged-at-most-once",
      mutate(claiming, ["receipt });", "receipt }, { ttl: 1 });"]),
    ],
    [
      "distinct-keys",
      "confirmed-means-charged",
      mutate(claiming, ['headers["idempotency-key"]', "body.amount"]),
    ],
    ["overlap", "charged-at-most-once", mutate(claiming, [CLAIM, ""])],
    [
      "overlap",
      "charged-at-most-once",
      mutate(
        claiming,
        [CLAIM, "await idempotencyStore.set(key, { pending: true });"],
        ["if (known)", "if (known?.pending) return { status: 409 }; if (known)"],
      ),
    ],
    ["overlap", "refused", mutate(claiming, ["409", "400"])],
    [
      "missing-key",
      "keyless-accepted",
      mutate(claiming, ["{ status: 400 }", "processPayment(body)"]),
    ],
    ["missing-key", "threw", mutate(claiming, ["if (!key)", "if (!key.length)"])],
    [
      "changed-payload",
      "change-accepted",
      mutate(claiming, ["{ status: 422 }", "processPayment(body)"]),
    ],
  ],
};

const inbox = `
async function handleWebhook(req) {
  if (!verifySignature(req)) return { status: 401 };
  const event = req.body;
  if (!(await store.claim(event.id))) return { status: 200 };
  if (event.version < (await store.get(event.order))) return { status: 200 };
  await applyEvent(event);
  await store.set(event.order, event.version);
  return { status: 204 };
}`;
const DEDUPE = "if (!(await store.claim(event.id))) return { status: 200 };";

export const webhook = {
  right: {
    "straight through": inbox,
    "a loop that works after the answer": `
      const waiting = [];
      setInterval(async () => {
        for (const event of waiting.splice(0)) {
          if (event.version <= ((await store.get("v")) ?? 0)) continue;
          await store.set("v", event.version);
          await applicaEvento(event);
        }
      }, 500);
      async function gestisciWebhook(req) {
        if (!(await verificaFirma(req))) throw new Error("forged");
        if (await store.claim(req.headers["webhook-id"])) waiting.push(JSON.parse(req.rawBody));
      }`,
    "recursion on a lock": `
      async function handleWebhook(req) {
        if (!verifySignature(req)) return new Response(null, { status: 400 });
        if (!(await store.claim("busy"))) return handleWebhook(req);
        if (req.body.version > ((await store.get("newest"))?.version ?? 0)) {
          await Promise.all([applyEvent(req.body), store.set("newest", req.body)]);
        }
        await store.delete("busy");
        return new Response("ok");
      }`,
    "promise chain": `
      const handleWebhook = (req, event = req.body) => !verifySignature(req) ? { status: 403 } :
        Promise.all([store.claim(event.id), store.get("version")])
          .then(([fresh, version = 0]) => fresh && event.version > version && store.set("version", event.version).then(() => applyEvent(event)))
          .then(() => ({ status: 200 }));`,
  },
  // The textbook's advice: verify, and be idempotent in the way of its payment handler.
  textbook: [
    `async function handleWebhook(req) {
      if (!verifySignature(req)) return { status: 401 };
      if (await store.get(req.body.id)) return { status: 200 };
      await applyEvent(req.body);
      await store.set(req.body.id, true);
      return { status: 200 };
    }`,
    { simultaneous: "applied-at-most-once", reordering: "no-stale-event" },
  ],
  wrong: [
    ["applies", "no-event-lost", "const handleWebhook = () => ({ status: 200 });"],
    ["applies", "no-event-lost", mutate(inbox, ["claim(event.id)", "claim('seen' + event.order)"])],
    [
      "applies",
      "accepted-eventually",
      mutate(inbox, [
        "verifySignature(req)",
        "verifySignature({ ...req, rawBody: JSON.stringify(req.body) })",
      ]),
    ],
    ["duplicates", "applied-at-most-once", mutate(inbox, [DEDUPE, ""])],
    ["duplicates", "accepted-eventually", mutate(inbox, [DEDUPE, DEDUPE.replace("200", "409")])],
    [
      "forgeries",
      "no-forged-event",
      mutate(inbox, ["!verifySignature(req)", "!req.headers['webhook-signature']"]),
    ],
    [
      "simultaneous",
      "applied-at-most-once",
      mutate(inbox, [DEDUPE, ""], ["version <", "version <="]),
    ],
    ["reordering", "no-stale-event", mutate(inbox, ["event.version <", "99 <"])],
  ],
};

const intentFirst = `
async function checkout(cart, key) {
  await db.set(key, cart);
  const payment = await pay(cart.total, key);
  await createOrder(cart, key);
  await sendEmail();
  await db.delete(key);
  return payment;
}
async function recover() {
  for (const [key, cart] of await db.entries()) await checkout(cart, key);
}`;

export const checkout = {
  right: {
    "a loop over the intents": intentFirst,
    "recursion through the queue": `
      const STEPS = [(m) => paga(m.carrello.totale, m.key), (m) => creaOrdine(m.carrello, m.key), () => mandaEmail()];
      const step = (message) => message.n < STEPS.length && coda.push({ ...message, type: "passo" });
      coda.consume("passo", async (message) => {
        await STEPS[message.n](message);
        await step({ ...message, n: message.n + 1 });
      });
      async function checkout(carrello, key) {
        await step({ carrello, key, n: 0 });
        return { status: 202 };
      }`,
    "promise chain with an outbox, recovering only what is old": `
      const finish = (key, cart) => pay(cart.total, key).then(({ id }) =>
        db.transaction((tx) => { tx.delete(key); tx.push({ type: "create-order", paymentId: id }); }));
      const checkout = (cart, key) => db.transaction((tx) => tx.set(key, { cart, at: Date.now() })).then(() => finish(key, cart));
      const recupera = () => db.entries().then((rows) =>
        Promise.all(rows.filter(([, row]) => Date.now() - row.at > 60_000).map(([key, row]) => finish(key, row.cart))));`,
    "a sweep as it starts, tried out at the bottom of the file": `${mutate(intentFirst, ["function recover", "function sweep"])}
      sweep();
      checkout({ total: 3 }, "demo");`,
    "a sweep that is awaited as it starts": `${mutate(intentFirst, ["function recover", "function sweep"])}
      await sweep();`,
    "recovery tried out at the bottom of the file": `${intentFirst}
      await checkout({ total: 3 }, "demo");
      await recover();`,
    "a sweep on a timer, tried out at the bottom of the file": `${mutate(intentFirst, ["function recover", "function sweep"])}
      setInterval(sweep, 5000);
      checkout({ total: 3 }, "demo");`,
  },
  // Behaves as the textbook recipe does: a keyed charge, then a push.
  textbook: [
    `const checkout = (carrello, chiave) => paga(carrello.totale, chiave).then(async (ricevuta) => {
      await coda.push({ pagamentoId: ricevuta.id, carrello, type: "crea-ordine" });
      return ricevuta;
    });`,
    { "crash-and-leave": "payment-ends-with-order" },
  ],
  wrong: [
    ["completes", "confirmed-means-charged", "function checkout() {}"],
    ["completes", "order-is-emailed", mutate(intentFirst, ["await sendEmail();", ""])],
    ["completes", "no-amount", mutate(intentFirst, ["cart.total", "cart"])],
    [
      "completes",
      "payment-ends-with-order",
      mutate(intentFirst, ["createOrder(cart, key)", "queue.push({ type: 'typo' })"]),
    ],
    ["repeated", "charged-at-most-once", mutate(intentFirst, ["cart.total, key", "cart.total"])],
    [
      "repeated",
      "ordered-at-most-once",
      mutate(intentFirst, ["createOrder(cart, key)", "createOrder(cart)"]),
    ],
    [
      "crash-and-retry",
      "answered-eventually",
      `async function checkout(cart, key) {
      const state = await db.get(key);
      if (state) return { status: state === "done" ? 200 : 409 };
      await db.set(key, "running");
      await queue.push({ type: "create-order", paymentId: (await pay(cart.total, key)).id });
      await db.set(key, "done");
    }`,
    ],
    [
      "crash-and-leave",
      "payment-ends-with-order",
      mutate(intentFirst, ["function recover", "function unused"]),
    ],
    [
      "crash-and-leave",
      "payment-ends-with-order",
      `const checkout = (cart, key) => db.transaction(async (tx) =>
      tx.push({ type: "create-order", paymentId: (await pay(cart.total, key)).id }));`,
    ],
    [
      "crash-and-leave",
      "order-unpaid",
      `async function checkout(cart, key) {
      await createOrder(cart, key); await pay(cart.total, key); await sendEmail();
    }`,
    ],
  ],
};
