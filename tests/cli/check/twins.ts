// Each recipe's broken twin, as one edit of the recipe, so that the two cannot drift apart.
// `fails` is the check, or the crash test, that must catch it, and `reason` is part of what it says.
export const TWINS = [
  {
    file: "clients/ky.js",
    edit: ['headers: { "Idempotency-Key": randomUUID() },', ""],
    fails: "charged-once",
    reason: "had no idempotency key",
  },
  {
    file: "clients/axios.js",
    edit: ["!response || TRANSIENT.includes(response.status)", "true"],
    fails: "refused",
    reason: "again after a 400",
  },
  {
    file: "clients/stripe.js",
    edit: ["  httpClient,\n", ""],
    fails: "retry-after-seconds",
    reason: "gave up after a 429",
  },
  {
    file: "clients/pay_urllib3.py",
    edit: ["408, 409,", "408,"],
    fails: "in-progress",
    reason: "gave up after a 409",
  },
  {
    file: "express/payments.js",
    edit: [" AND old.leased_until < now()", ""],
    fails: "overlap",
    reason: "while the first request was still running",
  },
  {
    file: "python/payments.py",
    edit: ['{**JSON, "Idempotency-Key": key}', "JSON"],
    fails: "crash",
    reason: "charged twice",
  },
  {
    file: "express/webhooks.js",
    edit: [" || !isCurrent.rowCount", ""],
    fails: "reordering",
    reason: "after a newer one",
  },
  {
    file: "python/webhooks.py",
    edit: ["body, signature, secret)", "body, signature, secret, tolerance=0)"],
    fails: "forgeries",
    reason: "a month ago",
  },
  {
    file: "outbox/orders.js",
    edit: ["await transaction(async (tx) => {", "await Promise.resolve(db).then(async (tx) => {"],
    fails: "loses no email",
    reason: "the order has no email",
  },
  {
    file: "outbox/worker.js",
    edit: [
      "    // A crash after this call",
      "    await db.query(DONE, [job.id]);\n    // A crash after this call",
    ],
    fails: "repeats the email",
    reason: "the email was not sent again",
  },
];
