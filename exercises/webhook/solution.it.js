async function gestisciWebhook(req) {
  if (!verificaFirma(req)) return { status: 400 };
  const event = req.body;

  // Una consegna alla volta per ordine. Le altre tornano.
  const lock = `lock:${event.order}`;
  const won = await store.claim(lock, { ttl: 30 });
  if (!won) return { status: 409 };
  try {
    // Né un duplicato né un ritardatario è più recente.
    const key = `version:${event.order}`;
    if (event.version > ((await store.get(key)) ?? 0)) {
      // Se fallisce, la risposta è 500 e l'evento ritorna.
      await applicaEvento(event);
      await store.set(key, event.version);
    }
    // Dopo un 2xx, l'evento non viene più inviato.
    return { status: 200 };
  } finally {
    await store.delete(lock);
  }
}
