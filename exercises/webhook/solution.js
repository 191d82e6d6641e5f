async function handleWebhook(req) {
  if (!verifySignature(req)) return { status: 400 };
  const event = req.body;

  // One delivery at a time per order. Others are resent.
  const lock = `lock:${event.order}`;
  const won = await store.claim(lock, { ttl: 30 });
  if (!won) return { status: 409 };
  try {
    // Neither a duplicate nor a latecomer is newer.
    const key = `version:${event.order}`;
    if (event.version > ((await store.get(key)) ?? 0)) {
      // If this throws, the answer is 500 and it comes again.
      await applyEvent(event);
      await store.set(key, event.version);
    }
    // After a 2xx, the event is never sent again.
    return { status: 200 };
  } finally {
    await store.delete(lock);
  }
}
