// It only records the checkout. A worker comes by every 30 s.
async function checkout(cart, key) {
  await db.transaction(async (tx) => (await tx.get(key)) ?? tx.set(key, { cart }));
  return { status: "pending" };
}
let round;
async function finishAll() {
  for (const [key, { cart }] of await db.entries()) {
    if (!cart) continue;
    await pay(cart.total, key);
    await createOrder(cart, key);
    await sendEmail();
    await db.set(key, {});
  }
}
const recover = () => (round ??= finishAll().catch(console.error).finally(() => (round = null)));
setInterval(recover, 30_000);
