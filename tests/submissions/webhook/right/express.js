// An anonymous Express handler that parses the raw body.
export default async function (req, res) {
  if (!(await verifySignature(req))) return res.status(400).send('bad');
  const event = JSON.parse(req.rawBody);
  const lock = "lock:" + event.order;
  if (!(await store.claim(lock, { ttl: 60 }))) return res.sendStatus(503);
  try {
    const latest = (await store.get("v:" + event.order)) ?? 0;
    if (event.version > latest) {
      await applyEvent(event);
      await store.set("v:" + event.order, event.version);
    }
    res.json({ received: true });
  } finally {
    await store.delete(lock);
  }
}
