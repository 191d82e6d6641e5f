// It stores the event and answers. A worker applies it later, after a crash too.
async function locked(name, work) {
  if (!(await store.claim(name, { ttl: 20 }))) return false;
  try {
    await work();
    return true;
  } finally {
    await store.delete(name);
  }
}
const edit = (change) => locked("editing", async () => store.set("inbox", change((await store.get("inbox")) ?? [])));

async function handleWebhook(req) {
  if (!verifySignature(req)) return { status: 400 };
  return { status: (await edit((inbox) => [...inbox, req.body])) ? 202 : 503 };
}

async function work() {
  if (!(await store.get("inbox"))?.length) return;
  await locked("working", async () => {
    for (const event of await store.get("inbox")) {
      if (event.version > ((await store.get(event.order)) ?? 0)) {
        await applyEvent(event);
        await store.set(event.order, event.version);
      }
      await edit((inbox) => inbox.filter(({ id }) => id !== event.id));
    }
  });
}
setInterval(() => work().catch(console.error), 1500);
