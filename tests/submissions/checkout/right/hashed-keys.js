// Keys are hashed, and the email is given only the cart.
const sha = async (text) => new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text))).join("");
async function finish(cart, id) {
  await pay(cart.total, id);
  await createOrder(cart, id);
  await sendEmail(cart);
  await db.delete(id);
}
async function checkout(cart, key) {
  const id = await sha(key);
  await db.set(id, cart);
  await finish(cart, id);
}
const recover = async () => Promise.allSettled((await db.entries()).map(([id, cart]) => finish(cart, id)));
