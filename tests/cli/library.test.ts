import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { explore, fetch, run, Store } from "../../cli/index.ts";
import { CALM, INSTANT, riprova } from "./riprova.ts";
import { serve } from "./server.ts";

const payment = { method: "POST", body: '{"amount": 100}' };

describe("labs", () => {
  test("run and explore give what the command prints", async () => {
    const printed = await riprova("run", "payments", "--base-ms", "50", "--runs", "3");
    expect(run("payments", { baseMs: 50, runs: 3 })).toEqual(JSON.parse(printed.stdout));
    expect(explore("payments", { faults: 1, key: "none" }).violations).not.toEqual([]);
    expect(() => run("payments", { attempts: 0 })).toThrow(/attempts .* 1 to 100/);
  });

  test("null options are none", () => {
    expect(run("payments", null)).toEqual(run("payments"));
    expect(explore("queue", null).runs).toBeGreaterThan(0);
    expect(new Store(null).claim({ client: "c", key: "k", payload: "" }).type).toBe("granted");
  });

  test("a number is never read as thousands", () => {
    const herd = (settings) => () => run("herd", { clients: 1, ...settings });
    for (const refused of [
      herd({ baseMs: 1000 / 64 }),
      herd({ seed: 1.001 }),
      herd({ runs: 1.001 }),
      () => new Store({ leaseMs: 1000 / 64 }),
    ]) {
      expect(refused).toThrow(/whole number/);
    }
    expect(herd({ baseMs: "15.625" })()).toEqual(herd({ baseMs: 15625 })());
    const payments = (loseRequest) => run("payments", { loseRequest });
    expect(payments(0.125)).toEqual(payments("12.5%"));
    expect(() => payments(30)).toThrow(/lose-request/);
  });
});

describe("fetch", () => {
  test("with a key, every payment is confirmed and charged once", async () => {
    const server = await serve("--seed", "3", "--retry-after-s", "0");
    const init = {
      ...payment,
      idempotencyKey: true,
      retry: { attempts: 30, baseMs: 5, capMs: 50 },
    };
    const pay = async () => (await (await fetch(server.payments, init)).json()).id;
    const receipts = await Promise.all(Array.from({ length: 50 }, pay));
    expect(new Set(receipts).size).toBe(50);
    expect((await server.ledger()).count).toBe(50);
    expect((await server.live()).replays).toBeGreaterThan(0);
  });

  test("without a key, a dropped POST is not repeated", async () => {
    const server = await serve("--lose-request", "0", "--lose-response", "1", ...INSTANT);
    const attempts = [];
    const onAttempt = (attempt) => attempts.push(attempt.verdict.reason);
    await expect(fetch(server.payments, { ...payment, onAttempt })).rejects.toThrow(TypeError);
    expect(attempts).toEqual(["unsafe-to-repeat"]);
    expect((await server.ledger()).count).toBe(1);
  });

  test("timeouts and 409s end in the first attempt's receipt", async () => {
    const server = await serve(...CALM, "--charge-min-ms", "2000", "--charge-max-ms", "2000");
    const retry = { attempts: 50, timeoutMs: 500, baseMs: 50, capMs: 200 };
    const response = await fetch(server.payments, { ...payment, idempotencyKey: "order-1", retry });
    expect(response.headers.get("Idempotent-Replayed")).toBe("true");
    expect((await server.ledger()).charges).toMatchObject([{ key: "order-1" }]);
  });

  test("the caller's signal ends a long wait", async () => {
    const server = await serve("--lose-request", "1", "--retry-after-s", "100");
    const controller = new AbortController();
    const onAttempt = () => setTimeout(20).then(() => controller.abort(new Error("enough")));
    const init = { ...payment, idempotencyKey: true, signal: controller.signal, onAttempt };
    await expect(fetch(server.payments, init)).rejects.toThrow("enough");
    expect((await server.live()).requests).toBe(1);
  });

  test("bad options are refused before anything is sent", async () => {
    const server = await serve();
    await expect(fetch(server.payments, { retry: { attempts: 0 } })).rejects.toThrow(/attempts/);
    await expect(fetch(server.payments, { idempotencyKey: " " })).rejects.toThrow(/empty/);
    expect((await server.live()).requests).toBe(0);
  });
});

describe("Store", () => {
  const request = { client: "ada", key: "k", payload: "100" };

  test("grants once, then refuses or replays", () => {
    const store = new Store({ keysMax: 1 });
    const claim = store.claim(request);
    expect(store.claim(request)).toMatchObject({ type: "refused", status: 409 });
    expect([claim.complete({ id: 1 }), claim.complete({ id: 2 })]).toEqual([true, false]);
    expect(store.claim(request)).toEqual({ type: "replay", response: { id: 1 } });
    expect(store.claim({ ...request, payload: "999" }).status).toBe(422);
    expect(store.claim({ ...request, key: undefined }).status).toBe(400);
    expect(store.claim({ ...request, client: "bob" }).status).toBe(503);
    expect(() => store.claim({ ...request, client: undefined })).toThrow(TypeError);
  });

  test("a holder whose lease has lapsed cannot overwrite its successor", async () => {
    const store = new Store({ leaseMs: 1 });
    const late = store.claim(request);
    await setTimeout(10);
    store.claim(request).complete("second");
    expect(late.complete("first")).toBe(false);
    expect(store.claim(request).response).toBe("second");
  });

  test("a client over its share gets 429, and another is served", () => {
    const store = new Store({ keysPerClientMax: 1 });
    store.claim(request);
    expect(store.claim({ ...request, key: "next" }).status).toBe(429);
    expect(store.claim({ ...request, client: "bob" }).type).toBe("granted");
  });

  test("a released key can be claimed again", () => {
    const store = new Store();
    store.claim(request).release();
    expect(store.claim(request).type).toBe("granted");
  });
});
