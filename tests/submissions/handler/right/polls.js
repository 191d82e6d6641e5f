// A repeat asks again and again, until the winner is done or its claim lapses.
async function handlePayment(req) {
  const key = req.headers["idempotency-key"];
  if (!key) return { status: 400 };
  for (;;) {
    if (await idempotencyStore.claim(key, { ttl: 30 })) {
      const receipt = await processPayment(req.body, key);
      await idempotencyStore.set(key, { raw: req.rawBody, receipt });
      return receipt;
    }
    const s = await idempotencyStore.get(key);
    if (s) return s.raw === req.rawBody ? s.receipt : { status: 422 };
    await new Promise(r => setTimeout(r, 100));
  }
}
