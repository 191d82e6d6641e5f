async function gestisciPagamento(req) {
  const key = req.headers["idempotency-key"];
  if (!key) return { status: 400 };
  const payload = JSON.stringify(req.body);

  // Controlla e prenota in un passo: ne vince una sola.
  // Dopo un crash o un errore, il claim scade da solo.
  if (await idempotencyStore.claim(key, { ttl: 30 })) {
    // La banca può aver già addebitato: passale la chiave.
    const receipt = await processaPagamento(req.body, key);
    const response = { status: 201, body: receipt };
    const record = { payload, response };
    await idempotencyStore.set(key, record, { ttl: 86_400 });
    return response;
  }

  const saved = await idempotencyStore.get(key);
  // Chi ha vinto lavora ancora: il client riproverà.
  if (!saved) return { status: 409 };
  if (saved.payload !== payload) return { status: 422 };
  return saved.response;
}
