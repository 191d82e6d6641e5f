// Each step is recorded, a repeat gets 409 until the end, and a timer does the recovering.
const running = new Set();
async function advance(key) {
  if (running.has(key)) return;
  running.add(key);
  try {
    const row = await db.get(key);
    if (row.step === "new") await db.set(key, Object.assign(row, { step: "paid", payment: await pay(row.cart.total, key) }));
    if (row.step === "paid") await db.set(key, Object.assign(row, { step: "ordered", order: await createOrder({ ...row.cart, payment: row.payment }, row.payment.id) }));
    if (row.step === "ordered") await db.set(key, Object.assign(row, { step: "done", email: await sendEmail() }));
  } finally {
    running.delete(key);
  }
}
async function checkout(cart, key) {
  const isNew = await db.transaction(async (tx) => !(await tx.get(key)) && tx.set(key, { cart, step: "new" }).then(() => true));
  if (isNew) await advance(key);
  const { step, payment } = await db.get(key);
  return step === "done" ? payment : { status: 409 };
}
async function sweep() {
  for (const [key, row] of await db.entries()) if (row.step !== "done") await advance(key).catch(console.warn);
}
setInterval(sweep, 5000);
await sweep();
await checkout({ total: 20 }, "test");
