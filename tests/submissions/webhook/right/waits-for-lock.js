// One lock for everything, asked for until it is free, with ids as well as versions.
async function handleWebhook(req) {
  if (!(await verifySignature(req))) return new Response(null, { status: 401 });
  const event = JSON.parse(req.rawBody);
  if (await store.has("seen " + req.headers["webhook-id"])) return new Response("again");
  while (!(await store.claim("busy", { ttl: 10 }))) await new Promise((go) => setTimeout(go, 400));
  try {
    const newest = await store.get("order " + event.order);
    if (!newest || event.version > newest.version) {
      await applyEvent(event);
      await store.set("order " + event.order, event);
    }
    await store.set("seen " + event.id, true, { ttl: 60 });
  } finally {
    await store.delete("busy");
  }
  return new Response("ok");
}
