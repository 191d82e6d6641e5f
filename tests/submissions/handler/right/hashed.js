// A decorator that hashes key and body, frees its claim on a throw, and shares calls under way.
const sha = async (text) => [...new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
const running = new Map();
const idempotent = (work) => async (req) => {
  if (!req.headers.get("Idempotency-Key")?.trim()) return Response.json({ title: "No key" }, { status: 400 });
  const [key, print] = await Promise.all([req.headers.get("Idempotency-Key"), await req.text()].map(sha));
  const run = async () => {
    if (!(await idempotencyStore.claim(key, { ttl: 60 }))) return idempotencyStore.get(key);
    const receipt = await work(await req.json(), key).catch(async (error) => {
      await idempotencyStore.delete(key);
      throw error;
    });
    await idempotencyStore.set(key, { print, receipt }, { ttl: 7200 });
    return { print, receipt };
  };
  const known = running.get(key);
  if (!known) running.set(key, run().finally(() => running.delete(key)));
  const record = await running.get(key);
  if (!record) return new Response(null, { status: 409, headers: { "Retry-After": "1" } });
  return record.print === print ? Response.json(record.receipt) : new Response(null, { status: 422 });
};
export default idempotent(({ amount, currency }, idempotencyKey) => processPayment({ amount, currency: currency.toLowerCase() }, { idempotencyKey }));
