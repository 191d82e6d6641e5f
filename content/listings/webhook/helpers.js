const reply = (status) => ({ status });
const refuse = (res) => res.sendStatus(400);

// A delivery that finds its order busy is sent again later.
async function oneAtATime(order, work) {
  const lock = `lock:${order}`;
  const won = await store.claim(lock, { ttl: 30 });
  if (!won) return reply(409);
  try {
    return await work();
  } finally {
    await store.delete(lock);
  }
}

async function history({ order }) {
  return (await store.get(`order:${order}`)) ?? [];
}

async function remember(event) {
  const events = [...(await history(event)), event];
  await store.set(`order:${event.order}`, events);
}

async function seenId(event) {
  const events = await history(event);
  return events.some(({ id }) => id === event.id);
}

async function notNewer(event) {
  const events = await history(event);
  return events.some((old) => old.version >= event.version);
}

async function saveToInbox(event) {
  await store.set("inbox", event);
}

async function workThroughInbox() {
  const event = await store.get("inbox");
  if (!event || (await notNewer(event))) return;
  await applyEvent(event);
  await remember(event);
}
