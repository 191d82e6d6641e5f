async function checkout(cart, idempotencyKey) {
  // The process may crash between any two of these lines.
  const payment = await pay(cart.total);
  await createOrder(cart);
  await sendEmail();
  return payment;
}
