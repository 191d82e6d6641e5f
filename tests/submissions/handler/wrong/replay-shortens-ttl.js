// Keeps a record for only a minute once it has been replayed, to save room.
async function handlePayment(req) {
  const key = req.get("idempotency-key");
  if (!key) return { status: 400 };
  if (await idempotencyStore.claim(key, { ttl: 30 })) {
    const body = await processPayment(req.body, key);
    await idempotencyStore.set(key, { raw: req.rawBody, body });
    return { status: 201, body };
  }
  const saved = await idempotencyStore.get(key);
  if (!saved) return { status: 409 };
  if (saved.raw !== req.rawBody) return { status: 422 };
  await idempotencyStore.set(key, saved, { ttl: 60 });
  return { status: 201, body: saved.body };
}
