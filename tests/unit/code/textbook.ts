// Programs that behave as the textbook recipe does.

/** Any 5xx is retried, Retry-After is never read, and there is no timeout. */
const CLIENT = `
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

export const TEXTBOOK = {
  retry: CLIENT,
  pay: `${CLIENT}
    const paga = (importo) => fetchConRetry("/api/pagamenti", { method: "POST", body: JSON.stringify({ importo }), headers: { "Idempotency-Key": crypto.randomUUID() } });`,
  // Get, charge, then set.
  handler: `async function gestisciPagamento({ headers, body }) {
    let outcome = await idempotencyStore.get(headers["idempotency-key"]);
    if (!outcome) {
      outcome = await processaPagamento(body);
      await idempotencyStore.set(headers["idempotency-key"], outcome, { ttl: 86400 });
    }
    return outcome;
  }`,
  // Verify, and be idempotent in the way of the payment handler.
  webhook: `async function handleWebhook(req) {
    if (!verifySignature(req)) return { status: 401 };
    if (await store.get(req.body.id)) return { status: 200 };
    await applyEvent(req.body);
    await store.set(req.body.id, true);
    return { status: 200 };
  }`,
  // A keyed charge, then a push.
  checkout: `const checkout = (carrello, chiave) => paga(carrello.totale, chiave).then(async (ricevuta) => {
    await coda.push({ pagamentoId: ricevuta.id, carrello, type: "crea-ordine" });
    return ricevuta;
  });`,
};
