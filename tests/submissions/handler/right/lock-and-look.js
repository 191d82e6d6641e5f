// A separate lock, a second look under it, a digest of the body, and Fetch responses.
async function gestisciPagamento(req) {
  const key = req.headers.get("Idempotency-Key");
  if (!key) return new Response(null, { status: 400 });
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(await req.text()));
  const print = new Uint8Array(digest).join();
  const replay = ([saved, receipt]) => (saved === print ? Response.json(receipt) : new Response("changed", { status: 422 }));

  let row = await idempotencyStore.get(key);
  if (row) return replay(row);
  if (!(await idempotencyStore.claim("lock " + key, { ttl: 60 }))) return new Response("busy", { status: 409 });
  try {
    row = await idempotencyStore.get(key);
    if (!row) {
      row = [print, await processaPagamento(await req.json(), key)];
      await idempotencyStore.set(key, row, { ttl: 3600 });
    }
    return replay(row);
  } finally {
    await idempotencyStore.delete("lock " + key);
  }
}
