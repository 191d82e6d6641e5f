// Clients that we did not write, over real connections.
import ky from "ky";
import { describe, expect, test } from "vitest";
import { findPython } from "../../scripts/tools.mjs";
import { execute } from "./riprova.ts";
import { serve } from "./server.ts";

type Client = (url: string, amount: number, key?: string) => Promise<boolean>;

const python = findPython() ?? "python3";

const clients: Record<string, Client> = {
  async curl(url, amount, key) {
    const retry = ["--fail", "--retry", "20", "--retry-all-errors", "--retry-delay", "1"];
    const header = key ? ["-H", `Idempotency-Key: "${key}"`] : [];
    const body = ["-d", JSON.stringify({ amount })];
    return (
      (await execute("curl", ["--noproxy", "*", ...retry, ...header, ...body, url])).code === 0
    );
  },
  async ky(url, amount, key) {
    const retry = { limit: 20, methods: ["post"], statusCodes: [409, 429, 503], backoffLimit: 200 };
    return (await ky.post(url, { json: { amount }, headers: { "Idempotency-Key": key }, retry }))
      .ok;
  },
  async urllib3(url, amount, key) {
    const args = ["tests/cli/pay.py", url, String(amount), ...(key ? [key] : [])];
    return (await execute(python, args)).code === 0;
  },
};

/** Each payment has its own amount, so that the ledger shows whose charges are whose. */
const AMOUNTS = Array.from({ length: 12 }, (_, index) => index + 1);

describe.each(Object.entries(clients))("%s", (_, pay) => {
  async function payAll(keyOf: (amount: number) => string | undefined) {
    const server = await serve("--seed", "3");
    const payments = AMOUNTS.map((amount) => pay(server.payments, amount, keyOf(amount)));
    expect(await Promise.all(payments)).not.toContain(false);
    const amounts = (await server.ledger()).charges.map((charge) => charge.amount);
    return { amounts: amounts.sort((a, b) => a - b), live: await server.live() };
  }

  test("with keys, each confirmed payment is charged once", async () => {
    const { amounts, live } = await payAll((amount) => `order-${amount}`);
    expect(amounts).toEqual(AMOUNTS);
    expect(live.replays).toBeGreaterThan(0);
    const remarks = live.operations.flatMap((operation) => operation.remarks);
    expect(remarks.map((remark) => remark.type)).not.toContain("early");
    expect(live.verdict).toMatchObject({ type: "charged-once", payments: AMOUNTS.length });
  });

  test("without keys, duplicates appear", async () => {
    const { amounts, live } = await payAll(() => undefined);
    expect([...new Set(amounts)]).toEqual(AMOUNTS);
    expect(amounts.length).toBeGreaterThan(AMOUNTS.length);
    // These bodies name no order.
    const extraCharges = amounts.length - AMOUNTS.length;
    expect(live.verdict).toMatchObject({ causes: ["no-key"], extraCharges, guessed: true });
  });
});
