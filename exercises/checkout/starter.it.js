async function checkout(carrello, idempotencyKey) {
  // Il processo può cadere tra due righe qualsiasi.
  const payment = await paga(carrello.totale);
  await creaOrdine(carrello);
  await mandaEmail();
  return payment;
}
