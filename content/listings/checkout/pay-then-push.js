async function checkout(cart, key) {
  // @gap before-charge
  const { id } = await pay(cart.total, key); // @charge charged approved
  // @gap after-charge
  await queue.push(orderJob(id)); // @publish
  // @gap before-reply
  return { id }; // @answered
}
