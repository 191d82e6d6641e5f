// Express with callbacks, a key freed after a failure, and Stripe's way of passing the key.
module.exports = function (req, res, next) {
  const key = req.header("Idempotency-Key");
  if (!key) return res.status(400).json({ error: "key required" });
  idempotencyStore.claim(key, { ttl: 10 }).then((won) => {
    if (!won) {
      return idempotencyStore.get(key).then((saved) => {
        if (!saved) res.set("Retry-After", "1").sendStatus(409);
        else if (saved.raw !== req.rawBody) res.sendStatus(422);
        else res.json(saved.receipt);
      });
    }
    return processPayment(req.body, { idempotencyKey: key }).then(
      (receipt) => idempotencyStore.set(key, { raw: req.rawBody, receipt }).then(() => res.status(201).send(receipt)),
      (error) => idempotencyStore.delete(key).then(() => next(error)),
    );
  });
};
if (require.main === module) console.log("ready on", process.env.PORT);
