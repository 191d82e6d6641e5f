// Waits for the lock a few times, and then goes ahead without it.
async function handleWebhook(req) {
  if (!verifySignature(req)) return { status: 401 };
  const { order, version } = req.body;
  for (let n = 0; n < 10 && !(await store.claim(`lock${order}`, { ttl: 30 })); n++) await new Promise((go) => setTimeout(go, 150));
  try {
    if (version > ((await store.get(`v${order}`)) ?? 0)) {
      await applyEvent(req.body);
      await store.set(`v${order}`, version);
    }
    return { status: 200 };
  } finally {
    await store.delete(`lock${order}`);
  }
}
