async function gestisciPagamento(req) {
  const key = req.headers["idempotency-key"];
  console.log(key, req.body);

  // Addebita ogni richiesta, ripetuta o no.
  const receipt = await processaPagamento(req.body);
  return { status: 201, body: receipt };
}
