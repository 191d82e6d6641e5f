async function handleWebhook(req) {
  const event = req.body;
  console.log(event);

  // It believes whatever arrives.
  await applyEvent(event);
  return { status: 200 };
}
