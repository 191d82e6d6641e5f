async function handlePayment(req) {
  const key = req.headers["idempotency-key"];
  if (!key) return { status: 400 };
  const payload = JSON.stringify(req.body);

  // Check and reserve in one step: only one request wins.
  // After a crash or a throw, the claim lapses by itself.
  if (await idempotencyStore.claim(key, { ttl: 30 })) {
    // The bank may have charged already: give it the key.
    const receipt = await processPayment(req.body, key);
    const response = { status: 201, body: receipt };
    const record = { payload, response };
    await idempotencyStore.set(key, record, { ttl: 86_400 });
    return response;
  }

  const saved = await idempotencyStore.get(key);
  // The winner is still at work: the client will retry.
  if (!saved) return { status: 409 };
  if (saved.payload !== payload) return { status: 422 };
  return saved.response;
}
