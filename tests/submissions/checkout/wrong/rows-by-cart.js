// Open checkouts are filed by their cart, so buying it again overwrites one.
async function checkout(cart, key) {
  await db.set(cart.id, { cart, key });
  await pay(cart.total, key);
  await createOrder(cart, key);
  await sendEmail();
  await db.delete(cart.id);
}
async function recover() {
  for (const [, { cart, key }] of await db.entries()) await checkout(cart, key);
}
