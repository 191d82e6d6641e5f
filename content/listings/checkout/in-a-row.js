async function checkout(cart) {
  // @gap before-charge
  const { id } = await pay(cart.total); // @charge charged approved
  // @gap after-charge
  await createOrder(cart); // @order-created
  // @gap after-order
  await sendEmail(cart); // @send-email email-sent
  // @gap before-reply
  return { id }; // @answered
}
