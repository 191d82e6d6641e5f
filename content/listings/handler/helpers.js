const store = idempotencyStore;
const charge = processPayment;

function handlePayment(req) {
  const key = req.headers["idempotency-key"];
  return key ? handle(key, req.body) : { status: 400 };
}

async function receiptOr409(key, body) {
  const saved = await store.get(key);
  if (!saved) return { status: 409 };
  const isSame =
    JSON.stringify(saved.body) === JSON.stringify(body);
  return isSame ? saved.receipt : { status: 422 };
}
