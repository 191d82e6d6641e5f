async function handleWebhook(req, res) {
  if (!verifySignature(req)) return refuse(res); // @deliver
  // @gap before-answer
  res.sendStatus(200); // @answered
  // @gap before-store
  await saveToInbox(req.body); // @stored
  // @gap before-apply
  await workThroughInbox(); // @applied
}
