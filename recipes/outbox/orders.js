import express from "express";
import { createTables, db, transaction } from "../db.js";
import { work } from "./worker.js";

const ORDER = `
  INSERT INTO orders (key, email) VALUES ($1, $2) ON CONFLICT DO NOTHING`;
const ANNOUNCE = "INSERT INTO outbox (message) VALUES ($1)";
const FIND = "SELECT * FROM orders WHERE key = $1";

const app = express();

app.post("/api/orders", express.json(), async (req, res) => {
  const header = req.get("Idempotency-Key");
  const email = req.body?.email;
  if (!header || typeof email !== "string") return res.sendStatus(400);
  const account = "demo"; // From your login: keys are per account.
  const key = `${account}:${header}`;

  // The order and its message are saved together, or not at all.
  await transaction(async (tx) => {
    const order = await tx.query(ORDER, [key, email]);
    if (order.rowCount) await tx.query(ANNOUNCE, [{ order: key, email }]);
  });

  const [order] = (await db.query(FIND, [key])).rows;
  if (order.email !== email) return res.sendStatus(422);
  res.status(201).json(order);
});

await createTables("outbox");
app.listen(process.env.PORT ?? 3000, "127.0.0.1");
await work();
