// Answers as a cloud function does, with the body as text.
async function handlePayment(req) {
  const key = req.headers["idempotency-key"];
  if (!key) return { status: 400 };
  const print = JSON.stringify(req.body);
  if (!(await idempotencyStore.claim("lock:" + key, { ttl: 900 }))) return { status: 409 };
  try {
    const saved = await idempotencyStore.get(key);
    if (saved) return saved.print === print ? { statusCode: 200, body: JSON.stringify(saved.receipt) } : { status: 422 };
    const receipt = await processPayment(req.body, key);
    await idempotencyStore.set(key, { print, receipt }, { ttl: 86400 });
    return { statusCode: 201, body: JSON.stringify(receipt) };
  } finally {
    await idempotencyStore.delete("lock:" + key);
  }
}
