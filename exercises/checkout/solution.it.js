async function checkout(carrello, key) {
  // L'intento è su disco prima che si muova un euro.
  await db.transaction(async (tx) => {
    const known = await tx.get(key);
    if (!known) await tx.set(key, { carrello });
  });
  return finish(carrello, key);
}

async function finish(carrello, key) {
  // Con la chiave, chiedere due volte addebita una volta.
  const { id } = await paga(carrello.totale, key);
  // L'outbox: avvengono entrambe le scritture, o nessuna.
  await db.transaction(async (tx) => {
    await tx.set(key, { carrello, paid: true });
    await tx.push({ type: "crea-ordine", pagamentoId: id });
  });
  return { id };
}

// Chiamata dopo ogni riavvio, e ogni 10 minuti.
async function recupera() {
  for (const [key, intent] of await db.entries()) {
    if (!intent.paid) await finish(intent.carrello, key);
  }
}
