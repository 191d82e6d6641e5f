// A repeat gets the receipt with one more field.
async function handlePayment(req) {
  const key = req.headers["idempotency-key"];
  if (!key) return { status: 400 };
  const print = JSON.stringify(req.body);
  if (!(await idempotencyStore.claim("lock:" + key, { ttl: 60 }))) return { status: 409 };
  try {
    const saved = await idempotencyStore.get(key);
    if (saved) return saved.print === print ? { status: 201, body: { ...saved.receipt, replayed: true } } : { status: 422 };
    const receipt = await processPayment(req.body, key);
    await idempotencyStore.set(key, { print, receipt }, { ttl: 86400 });
    return { status: 201, body: receipt };
  } finally {
    await idempotencyStore.delete("lock:" + key);
  }
}
