// A repeat is answered from the row, and the trial at the bottom has a real customer's total.
async function checkout(cart, key) {
  const row = await db.get(key);
  if (row?.done) return row.payment;
  if (!row) await db.set(key, { cart });
  const payment = await pay(cart.total, `pay-${key}`);
  await queue.push({ type: "create-order", cart, paymentId: payment.id });
  await db.set(key, { done: true, payment });
  return payment;
}
async function recover() { for (const [k, r] of await db.entries()) if (!r.done) { try { await checkout(r.cart, k); } catch (e) { console.error(e); } } }
checkout({ id: "c", total: 47 }, "k1").then(console.log);
