async function gestisciWebhook(req) {
  const event = req.body;
  console.log(event);

  // Crede a tutto quello che arriva.
  await applicaEvento(event);
  return { status: 200 };
}
