import express from "express";
import { createTables, db } from "../db.js";

// One statement takes a new key, or one whose holder crashed.
// The lease must outlast the call to the bank.
const CLAIM = `
  INSERT INTO payments AS old (key, request, leased_until)
  VALUES ($1, $2, now() + interval '5 seconds')
  ON CONFLICT (key) DO UPDATE SET leased_until = excluded.leased_until
  WHERE old.request = excluded.request
    AND old.status IS NULL AND old.leased_until < now()`;
const FIND = "SELECT * FROM payments WHERE key = $1";
const SAVE = "UPDATE payments SET status = $2, response = $3 WHERE key = $1";

const app = express();

app.post("/api/payments", express.json(), async (req, res) => {
  const refuse = (status, error) => res.status(status).json({ error });
  const header = req.get("Idempotency-Key");
  if (!header || header.length > 200) return refuse(400, "Send a key");
  const account = "demo"; // From your login: keys are per account.
  const key = `${account}:${header}`;
  const { amount, currency } = req.body ?? {};
  const request = JSON.stringify({ amount, currency });

  const claim = await db.query(CLAIM, [key, request]);
  if (claim.rowCount === 0) {
    const [old] = (await db.query(FIND, [key])).rows;
    if (old.request !== request) return refuse(422, "Key already used");
    if (old.status === null) return refuse(409, "Still running");
    return res.status(old.status).type("json").send(old.response);
  }

  // The bank gets the key too, in case we crash before saving.
  const bank = await fetch(process.env.RIPROVA_BANK_URL, {
    method: "POST",
    headers: { "Content-Type": "application/json", "Idempotency-Key": key },
    body: request,
    signal: AbortSignal.timeout(4000),
  }).catch(() => null);
  // Save only a final answer. After any other, a retry asks again.
  if (!bank || bank.status >= 500 || [408, 409, 429].includes(bank.status)) {
    return refuse(502, "Outcome unknown: retry with the same key");
  }
  const response = await bank.text();
  await db.query(SAVE, [key, bank.status, response]);
  res.status(bank.status).type("json").send(response);
});

await createTables("payments");
app.listen(process.env.PORT ?? 3000, "127.0.0.1");
