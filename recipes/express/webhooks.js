import { setTimeout as sleep } from "node:timers/promises";
import express from "express";
import Stripe from "stripe";
import { createTables, db, transaction } from "../db.js";

const STORE = `
  INSERT INTO inbox (id, event) VALUES ($1, $2) ON CONFLICT DO NOTHING`;
// Taking an event also books its retry, in case this attempt fails.
const TAKE = `
  UPDATE inbox SET attempts = attempts + 1,
    due_at = now() + interval '1 second' * 2 ^ least(attempts, 12)
  WHERE id = (SELECT id FROM inbox WHERE NOT done AND due_at <= now()
    ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED)
  RETURNING event`;
const FINISH = "UPDATE inbox SET done = true WHERE id = $1 AND NOT done";
// Dates are whole seconds. If ties matter, fetch the object from Stripe.
const ADVANCE = `
  INSERT INTO newest AS old (object, created) VALUES ($1, $2)
  ON CONFLICT (object) DO UPDATE SET created = excluded.created
  WHERE old.created <= excluded.created`;

const app = express();

// The signature covers the raw bytes, so no JSON parser may come first.
app.post("/api/webhooks", express.raw({ type: "*/*" }), async (req, res) => {
  const signature = req.get("Stripe-Signature");
  const secret = process.env.RIPROVA_WEBHOOK_SECRET;
  let event;
  try {
    event = Stripe.webhooks.constructEvent(req.body, signature, secret);
  } catch {
    return res.sendStatus(400);
  }
  await db.query(STORE, [event.id, event]);
  res.sendStatus(200); // Only now that the event is safe.
});

async function applyNext() {
  const event = (await db.query(TAKE)).rows[0]?.event;
  if (!event) return sleep(200);
  // If the effect fails, both writes are undone.
  await transaction(async (tx) => {
    const isNew = await tx.query(FINISH, [event.id]);
    const object = event.data.object.id ?? event.id;
    const isCurrent = await tx.query(ADVANCE, [object, event.created]);
    if (!isNew.rowCount || !isCurrent.rowCount) return;
    const effect = await fetch(process.env.RIPROVA_EFFECT_URL, {
      method: "POST",
      headers: { "Content-Type": "application/json", "Idempotency-Key": event.id },
      body: JSON.stringify(event),
      signal: AbortSignal.timeout(10_000),
    });
    if (!effect.ok) throw new Error(`${event.id}: HTTP ${effect.status}`);
  });
}

await createTables("inbox");
app.listen(process.env.PORT ?? 3000, "127.0.0.1");
for (;;) await applyNext().catch((error) => sleep(200, console.error(error)));
