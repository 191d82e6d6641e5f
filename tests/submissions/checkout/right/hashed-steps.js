// Keys are hashed, and a row remembers the steps that are done.
const sha = async (text) => new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text))).join("");
async function finish(id, { cart, step }) {
  const steps = [() => pay(cart.total, id), () => createOrder(cart, id), () => sendEmail(cart)];
  while (step < steps.length) {
    await steps[step++]();
    await db.set(id, { cart, step });
  }
}
async function checkout(cart, key) {
  const id = await sha(key), row = (await db.get(id)) ?? { cart, step: 0 };
  await db.set(id, row);
  await finish(id, row);
}
async function recover() {
  for (const [id, row] of await db.entries()) await finish(id, row).catch(console.warn);
}
