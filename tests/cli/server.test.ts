import { readFileSync } from "node:fs";
import { type RequestOptions, request } from "node:http";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { CALM, INSTANT, riprova, type Server } from "./riprova.ts";
import { serve } from "./server.ts";

const BODY = '{"amount": 100}';

function pay(server: Server, key?: string, body = BODY, signal?: AbortSignal) {
  const headers = key === undefined ? undefined : { "Idempotency-Key": key };
  return fetch(server.payments, { method: "POST", headers, body, signal });
}

/** For what `fetch` will not send: another Host, a raw path, another source address. */
function raw(server: Server, options: RequestOptions, body?: string) {
  return new Promise<Response>((resolve, reject) => {
    request({ host: "127.0.0.1", port: server.port, ...options }, async (response) => {
      const init = { status: response.statusCode, headers: response.headers as HeadersInit };
      resolve(new Response((await text(response)) || null, init));
    })
      .on("error", reject)
      .end(body);
  });
}

async function expectProblem(pending: Promise<Response>, status: number, code: string) {
  const response = await pending;
  expect(response.headers.get("Content-Type")).toBe("application/problem+json");
  expect(await response.json()).toMatchObject({ status, code, detail: expect.any(String) });
  expect(response.status).toBe(status);
}

describe("payments", () => {
  test("a key replays, however the same payment is written", async () => {
    const server = await serve(...CALM, ...INSTANT);
    const first = await pay(server, "k", '{"amount": 100, "to": {"a": 1, "b": 2}}');
    const again = await fetch(`${server.url}api/pagamenti`, {
      method: "POST",
      headers: { "Idempotency-Key": '"k"' },
      body: '\uFEFF{"to":{"b":2,"a":1},\r\n"importo":100.0}',
    });
    expect([first.status, again.status]).toEqual([201, 201]);
    expect(first.headers.get("Idempotent-Replayed")).toBeNull();
    expect(again.headers.get("Idempotent-Replayed")).toBe("true");
    const receipt = await first.json();
    expect(await again.json()).toEqual(receipt);
    await expectProblem(pay(server, "k", '{"amount": 100, "to": 3}'), 422, "payload-mismatch");
    expect(await server.ledger()).toEqual({ count: 1, total: 100, charges: [receipt] });
  });

  test("bodies that differ only in a Latin-1 letter or a large integer get 422", async () => {
    const server = await serve(...CALM, ...INSTANT);
    const pairs = {
      letter: ['"Nicolò"', '"Nicolà"'],
      integer: ["9007199254740992", "9007199254740993"],
    };
    for (const [key, [first, second]] of Object.entries(pairs)) {
      const send = (to) => pay(server, key, Buffer.from(`{"amount": 1, "to": ${to}}`, "latin1"));
      expect((await send(first)).status).toBe(201);
      await expectProblem(send(second), 422, "payload-mismatch");
      expect((await send(first)).headers.get("Idempotent-Replayed")).toBe("true");
    }
  });

  test("malformed JSON is explained, with its place", async () => {
    const server = await serve();
    const { detail } = await (await pay(server, "k", "{amount: 100}")).json();
    expect(detail).toMatch(/^Line 1, column 2, at `amount: 100}`: a name needs double quotes/);
  });

  test("a reset answers a slow charge at once", async () => {
    const server = await serve(...CALM, "--charge-min-ms", "600s", "--charge-max-ms", "600s");
    const slow = pay(server, "k");
    await expect.poll(async () => (await server.live()).requests, { timeout: 20_000 }).toBe(1);
    await fetch(`${server.url}api/reset`, { method: "POST" });
    await expectProblem(slow, 503, "reset");
  });

  test("200 concurrent requests with one key make one charge", async () => {
    const server = await serve(...CALM);
    const responses = await Promise.all(Array.from({ length: 200 }, () => pay(server, "k")));
    const fresh = responses.filter(({ ok, headers }) => ok && !headers.has("Idempotent-Replayed"));
    expect(fresh).toHaveLength(1);
    expect(responses.filter(({ status }) => status !== 201 && status !== 409)).toEqual([]);
    expect((await server.ledger()).charges).toHaveLength(1);
  });

  test("a lost response is a dropped connection after the charge", async () => {
    const server = await serve("--lose-request", "0", "--lose-response", "100%", ...INSTANT);
    await expect(pay(server)).rejects.toThrow("fetch failed");
    expect((await server.ledger()).charges).toHaveLength(1);
  });

  test("a lost request is a 429 or a 503 with Retry-After and no charge", async () => {
    const server = await serve("--lose-request", "1", "--retry-after-s", "7", "--seed", "1");
    const responses = await Promise.all(Array.from({ length: 20 }, () => pay(server, "k")));
    const answers = responses.map(
      ({ status, headers }) => `${status} ${headers.get("Retry-After")}`,
    );
    expect(new Set(answers)).toEqual(new Set(["429 7", "503 7"]));
    expect((await server.ledger()).charges).toEqual([]);
  });

  test("a client that gives up on a slow charge meets 409, and is charged once", async () => {
    const server = await serve(...CALM, "--charge-min-ms", "3s", "--charge-max-ms", "3s");
    const patience = new AbortController();
    const first = pay(server, "k", BODY, patience.signal).catch(() => {});
    await expect.poll(async () => (await server.live()).requests, { timeout: 20_000 }).toBe(1);
    patience.abort();
    await first;
    await expectProblem(pay(server, "k"), 409, "key-in-flight");
    await expect.poll(async () => (await server.ledger()).count, { timeout: 20_000 }).toBe(1);
    expect((await server.live()).operations[0].visits[0].delivery).toBe("abandoned");
  });

  test("bad requests get a clear 4xx and charge nothing", async () => {
    const server = await serve(...CALM, ...INSTANT);
    const deep = `{"amount":1,"x":${"[".repeat(5000)}${"]".repeat(5000)}}`;
    for (const body of ["", "{amount: 1}", "[]", "null", "amount=100", deep]) {
      await expectProblem(pay(server, "k", body), 400, "malformed-json");
    }
    for (const body of ["{}", '{"amount":"1"}', '{"amount":1e999}', '{"amount":1,"importo":2}']) {
      await expectProblem(pay(server, "k", body), 400, "bad-amount");
    }
    await expectProblem(pay(server, "k", BODY + " ".repeat(5_000_000)), 413, "body-too-large");
    await expectProblem(pay(server, ""), 400, "malformed-key");
    await expectProblem(pay(server, "k".repeat(256)), 400, "key-too-long");
    await expectProblem(pay(server, "k".repeat(20_000)), 431, "headers-too-large");
    const twoKeys = {
      method: "POST",
      path: "/api/payments",
      headers: { "Idempotency-Key": ["a", "b"] },
    };
    await expectProblem(raw(server, twoKeys, BODY), 400, "malformed-key");
    await expectProblem(fetch(server.payments), 405, "wrong-method");
    expect((await server.ledger()).charges).toEqual([]);
    expect((await pay(server, "k")).status).toBe(201);
  });

  test("settings are checked like flags, and a reset forgets keys and charges", async () => {
    const server = await serve(...INSTANT);
    await expectProblem(server.configure({ "lose-request": 2 }), 400, "bad-settings");
    const changed = await server.configure({ "lose-request": "0%", "lose-response": 0 });
    expect(await changed.json()).toMatchObject({ "lose-request": 0, "lose-response": 0 });
    await pay(server, "k");
    await fetch(`${server.url}api/reset`, { method: "POST" });
    expect((await pay(server, "k")).headers.has("Idempotent-Replayed")).toBe(false);
    expect((await server.ledger()).count).toBe(1);
  });
});

describe("guards", () => {
  test("only the page is served", async () => {
    const server = await serve();
    expect(await (await fetch(server.url)).text()).toBe(readFileSync("dist/index.html", "utf8"));
    for (const path of [
      "/package.json",
      "/../package.json",
      "/%2e%2e/package.json",
      "/node/bin.js",
    ]) {
      await expectProblem(raw(server, { path }), 404, "not-found");
    }
  });

  test("a request that names another host is refused", async () => {
    const server = await serve();
    const ledger = (host: string) => raw(server, { path: "/api/ledger", headers: { host } });
    for (const host of ["other.example", "127.0.0.1.other.example", "localhost.other.example"]) {
      await expectProblem(ledger(`${host}:${server.port}`), 403, "unknown-host");
    }
    expect((await ledger(`LOCALHOST:${server.port}`)).status).toBe(200);
  });

  test("another website can do nothing, and a local page can only pay", async () => {
    const server = await serve("--lose-request", "1");
    const call = (origin: string, method: string, path: string) =>
      raw(server, { method, path, headers: { origin } }, method === "POST" ? BODY : undefined);
    const local = "http://localhost:5173";
    for (const origin of [
      "https://other.example",
      "http://localhost.other.example",
      "null",
      local,
    ]) {
      await expectProblem(call(origin, "GET", "/api/ledger"), 403, "foreign-origin");
      await expectProblem(call(origin, "GET", "/api/live"), 403, "foreign-origin");
      await expectProblem(call(origin, "POST", "/api/settings"), 403, "foreign-origin");
      await expectProblem(call(origin, "POST", "/api/reset"), 403, "foreign-origin");
      await expectProblem(call(origin, "POST", "/api/start-over"), 403, "foreign-origin");
      if (origin === local) continue;
      await expectProblem(call(origin, "POST", "/api/payments"), 403, "foreign-origin");
    }
    expect((await call(local, "OPTIONS", "/api/payments")).status).toBe(204);
    const { headers } = await call(local, "POST", "/api/payments");
    expect(headers.get("Access-Control-Allow-Origin")).toBe(local);
    expect(headers.get("Access-Control-Expose-Headers")).toContain("Retry-After");
  });

  // Only Linux answers on all of 127.0.0.0/8, which lets one machine play a second one.
  test.runIf(process.platform === "linux")(
    "a learner has their own keys and no controls",
    async () => {
      const server = await serve("--host", "0.0.0.0", ...CALM, ...INSTANT);
      const headers = { "Idempotency-Key": "k" };
      const learner = (path: string, body: string) =>
        raw(server, { method: "POST", path, headers, localAddress: "127.0.0.2" }, body);
      await pay(server, "k");
      expect((await learner("/api/payments", '{"amount": 5}')).status).toBe(201);
      await expectProblem(learner("/api/settings", "{}"), 403, "instructor-only");
      await expectProblem(learner("/api/reset", ""), 403, "instructor-only");
      expect((await server.ledger()).count).toBe(2);
      // Another learner behind the same address, who then starts over.
      const live = { path: "/api/live?learner=ada", localAddress: "127.0.0.2" };
      await raw(server, live);
      const named = await learner("/api/payments?learner=ada", '{"amount": 6}');
      expect(await named.json()).toMatchObject({ amount: 6, client: "ada@127.0.0.2" });
      expect(await (await raw(server, live)).json()).toMatchObject({ scope: "mine", requests: 2 });
      expect((await learner("/api/start-over?learner=ada", "")).status).toBe(204);
      expect(await (await raw(server, live)).json()).toMatchObject({ requests: 0 });
      expect(await server.live()).toMatchObject({ scope: "everyone", ledger: { count: 3 } });
      expect((await server.configure({ "lose-request": 1 })).status).toBe(200);
    },
  );

  test("it listens on loopback, and says so when its port is taken", async () => {
    const server = await serve();
    expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    const second = await riprova("serve", "--port", server.port);
    expect(second.code).toBe(1);
    expect(second.stderr).toMatch(/port \d+ is already in use.*--port/);
  });
});
