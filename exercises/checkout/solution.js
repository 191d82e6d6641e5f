async function checkout(cart, key) {
  // The intent is on disk before any money moves.
  await db.transaction(async (tx) => {
    const known = await tx.get(key);
    if (!known) await tx.set(key, { cart });
  });
  return finish(cart, key);
}

async function finish(cart, key) {
  // With the key, asking twice charges once.
  const { id } = await pay(cart.total, key);
  // The outbox: both writes happen, or neither does.
  await db.transaction(async (tx) => {
    await tx.set(key, { cart, paid: true });
    await tx.push({ type: "create-order", paymentId: id });
  });
  return { id };
}

// Called after every restart, and every 10 minutes.
async function recover() {
  for (const [key, intent] of await db.entries()) {
    if (!intent.paid) await finish(intent.cart, key);
  }
}
