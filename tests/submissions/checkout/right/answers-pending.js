// It answers "pending" whatever happens, and its recovery backs off.
async function finish(key, { cart, tries = 0 }) {
  await db.set(key, { cart, tries: tries + 1, due: Date.now() + 60_000 * 2 ** tries });
  await pay(cart.total, key);
  await createOrder(cart, key);
  await sendEmail();
  await db.set(key, { done: true });
}
async function checkout(cart, key) {
  if (!(await db.get(key))?.done) await finish(key, { cart }).catch(console.error);
  return { status: "pending", message: "We'll email you once the payment is confirmed." };
}
async function recover() {
  for (const [key, row] of await db.entries()) {
    if (!row.done && row.due <= Date.now()) await finish(key, row).catch(console.error);
  }
}
