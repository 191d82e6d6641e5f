// Files payments under a 32-bit hash of the key, as Java's hashCode does.
const hash = (text) => [...text].reduce((sum, char) => (Math.imul(sum, 31) + char.charCodeAt(0)) | 0, 0);
async function handlePayment(req) {
  if (!req.get("idempotency-key")) return { status: 400 };
  const key = `idem:${hash(req.get("idempotency-key"))}`;
  if (await idempotencyStore.claim(key, { ttl: 30 })) {
    const body = await processPayment(req.body, key);
    await idempotencyStore.set(key, { raw: req.rawBody, body });
    return { status: 201, body };
  }
  const saved = await idempotencyStore.get(key);
  return !saved ? { status: 409 } : saved.raw === req.rawBody ? { status: 201, body: saved.body } : { status: 422 };
}
