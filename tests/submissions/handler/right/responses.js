// Errors carry the statuses, the claim becomes the record, and the trial is a real Request.
class ErroreHttp extends Error { constructor(status){super("x"); this.status=status} }
async function elabora(req){ const chiave=req.headers.get("Idempotency-Key"); if(!chiave) throw new ErroreHttp(400);
 const corpo=await req.json(); const impronta=JSON.stringify(Object.entries(corpo).sort());
 if (await idempotencyStore.claim(chiave,{ttl:600})) {
  await idempotencyStore.set(chiave,{stato:"in corso",impronta},{ttl:600});
  const ricevuta=await processaPagamento(corpo,chiave);
  await idempotencyStore.set(chiave,{stato:"fatto",impronta,ricevuta},{ttl:3600}); return ricevuta; }
 const v=await idempotencyStore.get(chiave);
 if (v?.impronta && v.impronta!==impronta) throw new ErroreHttp(422);
 if (v?.stato!=="fatto") throw new ErroreHttp(409);
 return v.ricevuta; }
export const gestisciPagamento = (req) => elabora(req).then(r=>Response.json(r,{status:201}), e=>new Response(JSON.stringify({errore:e.message}),{status:e.status??502}));
console.log(await gestisciPagamento(new Request("https://x.it/p",{method:"POST",headers:{"Idempotency-Key":"a"},body:'{"amount":5}'})));
