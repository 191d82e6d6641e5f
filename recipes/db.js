import { readFileSync } from "node:fs";
import pg from "pg";

export const db = new pg.Pool({ connectionString: process.env.DATABASE_URL });
// An idle connection can drop. The pool then makes another.
db.on("error", console.error);

export async function transaction(work) {
  const tx = await db.connect();
  tx.on("error", console.error);
  try {
    await tx.query("BEGIN");
    const result = await work(tx);
    await tx.query("COMMIT");
    return result;
  } catch (error) {
    await tx.query("ROLLBACK");
    throw error;
  } finally {
    tx.off("error", console.error).release();
  }
}

/** Stands in for your migrations. The lock lets two instances start together. */
export function createTables(name) {
  const sql = readFileSync(new URL(`sql/${name}.sql`, import.meta.url));
  return db.query(`SELECT pg_advisory_xact_lock(1); ${sql}`);
}
