// Recovery tries a row once, and drops it if that fails.
async function checkout(cart, key) {
  await db.set(key, cart);
  await pay(cart.total, key);
  await createOrder(cart, key);
  await sendEmail();
  await db.delete(key);
}
async function recover() {
  for (const [key, cart] of await db.entries()) await checkout(cart, key).catch(() => db.delete(key));
}
