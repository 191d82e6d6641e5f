// A repeat waits a while for the winner, the bank is retried in place, and refusals are thrown.
const refuse = (statusCode) => { throw Object.assign(new Error("no"), { statusCode }); };
const sleep = (ms) => new Promise((go) => setTimeout(go, ms));
const finished = new Map();

export default async (req) => {
  const key = req.get("Idempotency-Key") || refuse(400);
  const { amount, currency } = req.body;
  for (let looks = 0; looks < 6; looks++) {
    const row = finished.get(key) ?? (await idempotencyStore.get(key));
    if (row) {
      finished.set(key, row);
      if (row.amount !== amount || row.currency !== currency) refuse(422);
      return { statusCode: 200, body: JSON.stringify(row.receipt) };
    }
    if (await idempotencyStore.claim(key, { ttl: 600 })) {
      const charge = () => processPayment(req.body, "shop-" + key);
      const receipt = await charge().catch(charge).catch(() => refuse(503));
      await idempotencyStore.set(key, { amount, currency, receipt });
      return receipt;
    }
    await sleep(100);
  }
  refuse(409);
};
