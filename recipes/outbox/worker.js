import { setTimeout as sleep } from "node:timers/promises";
import { db } from "../db.js";

const ATTEMPTS = Number(process.env.ATTEMPTS ?? 8);

// A lease hides the message. If this worker dies, it comes back.
const TAKE = `
  UPDATE outbox SET attempts = attempts + 1,
    due_at = now() + interval '5 seconds'
  WHERE id = (SELECT id FROM outbox WHERE NOT dead AND due_at <= now()
    ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED)
  RETURNING *`;
const RETRY = `
  UPDATE outbox SET error = $2,
    due_at = now() + interval '1 second' * 2 ^ attempts * random()
  WHERE id = $1`;
const BURY = "UPDATE outbox SET dead = true WHERE id = $1";
const DONE = "DELETE FROM outbox WHERE id = $1";

async function sendNext() {
  const [job] = (await db.query(TAKE)).rows;
  if (!job) return sleep(200);
  // Counted on taking, so a message that kills the worker is buried too.
  if (job.attempts > ATTEMPTS) return db.query(BURY, [job.id]);
  try {
    // A crash after this call repeats it, so the mailer gets a key.
    const mailer = await fetch(process.env.MAILER_URL, {
      method: "POST",
      headers: { "Content-Type": "application/json", "Idempotency-Key": job.id },
      body: JSON.stringify(job.message),
      signal: AbortSignal.timeout(4000),
    });
    if (!mailer.ok) throw new Error(`HTTP ${mailer.status}`);
    await db.query(DONE, [job.id]);
  } catch (error) {
    await db.query(RETRY, [job.id, error.message]);
  }
}

// Alert on dead letters. Mend their cause, and only then redrive:
//   UPDATE outbox SET dead = false, attempts = 0, due_at = now() WHERE dead
export async function work() {
  for (;;) await sendNext().catch((error) => sleep(200, console.error(error)));
}
