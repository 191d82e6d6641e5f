// The repeat gets the receipt's id, and nothing else of it.
async function handlePayment(req) {
  const key = req.get("idempotency-key");
  if (!key) return { status: 400 };
  if (await idempotencyStore.claim(key, { ttl: 30 })) {
    const body = await processPayment(req.body, key);
    await idempotencyStore.set(key, { raw: req.rawBody, id: body.id });
    return { status: 201, body };
  }
  const saved = await idempotencyStore.get(key);
  return !saved ? { status: 409 } : saved.raw === req.rawBody ? { status: 201, body: { id: saved.id } } : { status: 422 };
}
