// A flag against overlapping recoveries stays up after a throw.
let isRecovering = false;
async function checkout(cart, key) {
  await db.set(key, cart);
  await pay(cart.total, key);
  await createOrder(cart, key);
  await sendEmail();
  await db.delete(key);
}
async function recover() {
  if (isRecovering) return;
  isRecovering = true;
  for (const [key, cart] of await db.entries()) await checkout(cart, key);
  isRecovering = false;
}
