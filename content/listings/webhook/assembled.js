async function handleWebhook(req) {
  const event = req.body;
  // @slot
  return oneAtATime(event.order, async () => {
    // @slot
    // @slot
    // @slot
    return reply(200);
  });
}
