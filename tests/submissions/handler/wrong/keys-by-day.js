// Keys are filed by the day, so a repeat just after midnight is a new payment.
async function handlePayment(req) {
  if (!req.get("idempotency-key")) return { status: 400 };
  const key = `${new Date().toISOString().slice(0, 10)}:${req.get("idempotency-key")}`;
  if (await idempotencyStore.claim(key, { ttl: 30 })) {
    const body = await processPayment(req.body, key);
    await idempotencyStore.set(key, { raw: req.rawBody, body });
    return { status: 201, body };
  }
  const saved = await idempotencyStore.get(key);
  return !saved ? { status: 409 } : saved.raw === req.rawBody ? { status: 201, body: saved.body } : { status: 422 };
}
