// Saves the payment, and then orders and emails at once, with an email that names nobody.
async function checkout(cart, key) {
  if (!(await db.get(key))) await db.set(key, { cart });
  return finish(key, await db.get(key));
}

async function finish(key, row) {
  if (!row.paymentId) {
    row.paymentId = (await pay(row.cart.total, key)).id;
    await db.set(key, row);
  }
  if (!row.done) {
    await Promise.all([createOrder(row.cart, key), sendEmail()]);
    await db.set(key, { ...row, done: true });
  }
  return { id: row.paymentId };
}

async function recover() {
  for (const [key, row] of await db.entries()) if (!row.done) await finish(key, row);
}
