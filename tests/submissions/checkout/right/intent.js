// An intent that is deleted at the end, with every step done in place.
async function checkout(cart, key) {
  await db.set(key, cart);
  const payment = await pay(cart.total, key);
  await createOrder(cart, key);
  await sendEmail();
  await db.delete(key);
  return payment;
}
async function recover() {
  for (const [key, cart] of await db.entries()) await checkout(cart, key);
}
