async function handlePayment(req) {
  const key = req.headers["idempotency-key"];
  console.log(key, req.body);

  // It charges every request, repeated or not.
  const receipt = await processPayment(req.body);
  return { status: 201, body: receipt };
}
