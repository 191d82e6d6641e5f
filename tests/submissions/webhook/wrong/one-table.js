// Keeps every order's version in one row, under a lock for each order.
async function handleWebhook(req) {
  if (!verifySignature(req)) return { status: 401 };
  const { order, version } = req.body;
  if (!(await store.claim(`lock${order}`, { ttl: 30 }))) return { status: 409 };
  try {
    const versions = (await store.get("versions")) ?? {};
    if (version > (versions[order] ?? 0)) {
      await applyEvent(req.body);
      await store.set("versions", { ...versions, [order]: version });
    }
    return { status: 200 };
  } finally {
    await store.delete(`lock${order}`);
  }
}
