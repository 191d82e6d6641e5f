// The retrying client against small real servers on loopback.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { describe, expect, onTestFinished, test } from "vitest";
import { fetch } from "../../cli/index.ts";

const retry = { baseMs: 0 };
const post = { method: "POST", body: "pay", retry };

async function listen(answer) {
  const seen = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    seen.push({ method, url, headers, body: await text(request) });
    answer(response, request, seen.length);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/`, seen };
}

const always = (status) => listen((response) => response.writeHead(status).end());

async function collectGarbage() {
  setFlagsFromString("--expose-gc");
  for (let round = 0; round < 3; round++) {
    await setTimeout(10);
    runInNewContext("gc")();
  }
}

describe("a POST without a key", () => {
  test.each([500, 502, 503, 504])("is sent once if the answer is %i", async (status) => {
    const { url, seen } = await always(status);
    expect((await fetch(url, post)).status).toBe(status);
    expect(seen).toHaveLength(1);
  });

  describe.each([301, 302, 303, 307, 308])("redirected by a %i", (status) => {
    const redirecting = (then) =>
      listen((response, { url }) =>
        url === "/" ? response.writeHead(status, { Location: "/next" }).end() : then(response),
      );
    const endings = {
      408: (response) => response.writeHead(408).end(),
      429: (response) => response.writeHead(429, { "Retry-After": "0" }).end(),
      "a cut connection": (response) => response.destroy(),
      silence: () => {},
    };

    test.each(Object.keys(endings))("is sent once if %s follows", async (ending) => {
      const { url, seen } = await redirecting(endings[ending]);
      const verdicts = [];
      const onAttempt = ({ verdict }) => verdicts.push(verdict.reason);
      const timeoutMs = ending === "silence" ? 200 : undefined;
      await fetch(url, { ...post, retry: { ...retry, timeoutMs }, onAttempt }).catch(() => {});
      expect(verdicts).toEqual(["unsafe-to-repeat"]);
      expect(seen.filter(({ url }) => url === "/").length).toBeLessThanOrEqual(1);
    });

    test("is repeated once it has a key", async () => {
      const { url, seen } = await redirecting(endings[429]);
      await fetch(url, { ...post, idempotencyKey: "k", retry: { ...retry, attempts: 2 } });
      const followed = status < 307 ? "GET /next " : "POST /next pay";
      const lines = seen.map(({ method, url, body }) => `${method} ${url} ${body}`);
      expect(lines).toEqual(["POST / pay", followed, "POST / pay", followed]);
    });
  });
});

describe("the signal stops an endless body after a garbage collection", () => {
  test.each([
    ["as an option", (url, signal) => fetch(url, { signal })],
    ["in a Request", (url, signal) => fetch(new Request(url, { signal }))],
  ])("%s", async (_, send) => {
    const { url } = await listen((response) => response.write("…"));
    const controller = new AbortController();
    const reader = (await send(url, controller.signal)).body.getReader();
    await reader.read();
    const reading = reader.read();
    await collectGarbage();
    controller.abort(new Error("enough"));
    await expect(reading).rejects.toThrow("enough");
  });

  test("as a timeout that nobody else holds", async () => {
    const { url } = await listen((response) => response.write("…"));
    const reading = fetch(url, { signal: AbortSignal.timeout(1000) }).then((got) => got.text());
    const stopped = expect(reading).rejects.toMatchObject({ name: "TimeoutError" });
    await setTimeout(200);
    await collectGarbage();
    await stopped;
  });
});

describe("options", () => {
  const ways = [
    ["as options", (url, init) => fetch(url, init)],
    ["in a Request", (url, init) => fetch(new Request(url, init))],
    ["in a Request given as the options", (url, init) => fetch(url, new Request(url, init))],
  ];
  const busyOnce = () =>
    listen((response, _, count) => response.writeHead(count % 3 === 1 ? 429 : 200).end());

  test.each(ways.slice(0, 2))("%s, each attempt is what Node's fetch sends", async (_, send) => {
    const { url, seen } = await busyOnce();
    for (const init of [
      { referrer: `${url}from?here`, referrerPolicy: "origin", cache: "no-store" },
      { method: "PUT", body: new URLSearchParams({ è: "1" }), mode: "same-origin" },
      { method: "POST", body: new Uint8Array([1, 2]), headers: { "X-Trace": "7" } },
      { method: "POST", body: "", keepalive: true },
      { method: "DELETE" },
    ]) {
      await send(url, init);
      await globalThis.fetch(url, init);
      const [first, second, nodes] = seen.splice(0);
      expect([first, second]).toEqual([nodes, nodes]);
    }
  });

  test.each(ways.slice(0, 2))("%s, a dispatcher carries every attempt", async (_, send) => {
    const { url } = await busyOnce();
    new Request(url);
    const direct = globalThis[Symbol.for("undici.globalDispatcher.1")];
    let carried = 0;
    const dispatch = (...args) => ++carried && direct.dispatch(...args);
    await send(url, { method: "POST", body: "pay", dispatcher: { dispatch } });
    expect(carried).toBe(2);
  });

  test.each(ways)("%s, redirect and integrity hold", async (_, send) => {
    const { url } = await listen((response) => response.writeHead(303, { Location: "/" }).end());
    expect((await send(url, { redirect: "manual" })).status).toBe(303);
    const wrong = { method: "POST", integrity: `sha256-${"A".repeat(43)}=` };
    await expect(send((await always(200)).url, wrong)).rejects.toThrow(TypeError);
  });

  test("a stream or a form is sent whole on every attempt", async () => {
    const { url, seen } = await busyOnce();
    const form = new FormData();
    form.set("amount", "100");
    for (const body of [new Blob(["amount", "100"]).stream(), form]) {
      await fetch(url, { ...post, body, duplex: "half" });
      const [first, second] = seen.splice(0);
      expect(first.body).toMatch(/amount.*100/s);
      expect(second).toEqual(first);
    }
  });

  test("a stream that never ends meets the timeout or the signal, and nothing is sent", async () => {
    const { url, seen } = await always(200);
    const send = (init) =>
      fetch(url, { ...post, body: new ReadableStream(), duplex: "half", ...init });
    await expect(send({ retry: { timeoutMs: 20 } })).rejects.toThrow(/nothing was sent/);
    await expect(send({ signal: AbortSignal.abort(new Error("no")) })).rejects.toThrow("no");
    expect(seen).toEqual([]);
  });

  test("retry: false and 0 make one attempt, and null options are none", async () => {
    const { url, seen } = await always(429);
    await fetch(url, { retry: false });
    await fetch(url, { retry: 0 });
    expect(seen).toHaveLength(2);
    expect((await fetch((await always(204)).url, null)).status).toBe(204);
  });

  test.each([
    [{ idempotencyKey: 42 }, /idempotencyKey must be a string/],
    [{ idempotencyKey: "a", headers: { "idempotency-key": "b" } }, /differs/],
    [{ idempotencykey: "a" }, /no option "idempotencykey"/],
    [{ timeout: 5000 }, /no option "timeout"/],
    [{ retry: 3 }, /attempts: 3/],
    [{ retry: [] }, /attempts: 3/],
    [{ retry: { limit: 3 } }, /no option "limit".*attempts/],
    [{ retry: { key: "reckless" } }, /no option "key"/],
    [{ retry: { baseMs: 1000 / 64 } }, /whole number/],
    [{ onAttempt: "log" }, /onAttempt must be a function/],
    [{ signal: 5 }, /signal/i],
  ])("%j is refused before anything is sent", async (init, message) => {
    const { url, seen } = await always(200);
    await expect(fetch(url, init)).rejects.toThrow(message);
    expect(seen).toEqual([]);
  });

  // Vitest fails the run on a rejection that nobody handles.
  test("onAttempt hears of every attempt, and its failures change nothing", async () => {
    const { url } = await always(429);
    const heard = [];
    const onAttempt = ({ number, waitMs, stop }) => {
      heard.push([number, waitMs, stop]);
      if (number === 1) throw new Error("thrown");
      return Promise.reject(new Error("rejected"));
    };
    const init = { retry: { attempts: 3, backoff: "exponential", baseMs: 2 }, onAttempt };
    expect((await fetch(url, init)).status).toBe(429);
    expect(heard).toEqual([
      [1, 2, null],
      [2, 4, null],
      [3, null, "out-of-attempts"],
    ]);
  });
});
