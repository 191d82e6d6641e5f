import { createHash } from "node:crypto";
import { createServer } from "node:http";
import { describe, expect, test } from "vitest";
import { Replay } from "../../../www/screens/code/replay";
import { grade } from "./grading";

/** The first mark of a client with this body. */
async function first(body: string) {
  return (await grade("retry", `async function fetchWithRetry(url) {${body}\n}`)).marks[0];
}

async function logs(body: string) {
  return (await first(body)).console.map(({ atUs, text }) => [Math.floor(atUs / 1000), text]);
}

describe("code that does not end well", () => {
  test.each([
    ["\n\nthrow new Error('boom');", { type: "threw", message: "Error: boom", line: 3 }],
    ["\nawait fetch(url);\nfecth(url);", { type: "threw", line: 3 }],
    ["setTimeout(() => {\nnull.x; }); await new Promise(() => {});", { type: "threw", line: 2 }],
    ["throw 'text';", { type: "threw", message: "text", line: null }],
    ["if (", { type: "unreadable" }],
    ["await new Promise(() => {});", { type: "never-settles" }],
    ["for (;;) await fetch(url);", { type: "retried" }],
    ["for (;;) await new Promise((go) => setTimeout(go));", { type: "restless" }],
    ["for (;;) console.log('again');", { type: "log-flood" }],
  ])("%j", async (body, flaw) => {
    expect((await first(body)).flaw).toMatchObject(flaw);
  });

  test.each(
    Object.entries({
      retry: "fetchWithRetry",
      pay: "pay",
      handler: "handlePayment",
      webhook: "handleWebhook",
      checkout: "checkout",
    }),
  )("%s names a throw and a promise that never settles", async (exercise, name) => {
    const flaw = async (body) =>
      (await grade(exercise, `function ${name}() {\n${body} }`)).marks[0].flaw;
    expect(await flaw("throw new Error('no');")).toEqual({
      type: "threw",
      message: "Error: no",
      line: 2,
    });
    expect(await flaw("return new Promise(() => {});")).toEqual({ type: "never-settles" });
  });

  test("a missing function fails every check, and only the first was tried", async () => {
    const { marks } = await grade("pay", "function buy() {}");
    expect(new Set(marks.map(({ flaw }) => flaw?.type))).toEqual(new Set(["missing"]));
    expect(marks.filter(({ runs }) => runs > 0)).toEqual([marks[0]]);
  });

  test("an error at the top level has its line, whatever the line endings", async () => {
    const { marks } = await grade("pay", "export function pay() {}\r\nexport {\r\n};\r\nnope();");
    expect(marks[0].flaw).toMatchObject({ type: "threw", line: 4 });
  });
});

test("timers and clocks follow virtual time", async () => {
  const lines = await logs(`
    const began = Date.now();
    clearTimeout(setTimeout(() => console.log("cleared"), 5));
    setTimeout(console.log, 2 ** 31, "overflow");
    let ticks = 0;
    const interval = setInterval(() => { console.log("tick"); if (++ticks === 2) clearInterval(interval); }, 10);
    await new Promise((go) => setTimeout(go, 30_000));
    console.log(new Date() - began, Math.floor(performance.now()), new Date(0).getTime(), new Date() instanceof Date);`);
  expect(lines).toEqual([
    [1, "overflow"],
    [10, "tick"],
    [20, "tick"],
    [30_000, "30000 30000 0 true"],
  ]);
});

test("every run starts from fresh variables", async () => {
  const code = `globalThis.loads = (globalThis.loads ?? 0) + 1; let calls = 0;
    function fetchWithRetry(url) { console.log(loads, ++calls); return fetch(url); }`;
  const { marks } = await grade("retry", code);
  expect(new Set(marks.flatMap((mark) => mark.console.map(({ text }) => text)))).toEqual(
    new Set(["1 1"]),
  );
});

test("of two functions with accepted names, the later is graded", async () => {
  const [stub, real] = [
    "function fetchWithRetry() {}",
    "const fetchConRetry = (url) => fetch(url);",
  ];
  expect((await grade("retry", stub + real)).marks[0].flaw).toBeNull();
  expect((await grade("retry", real + stub)).marks[0].flaw).toEqual({ type: "no-request" });
});

test("UUIDs and digests are real ones", async () => {
  const lines = await logs(`
    console.log(crypto.randomUUID());
    console.log(new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode("é"))).join());`);
  expect(lines[0][1]).toMatch(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
  expect(lines[1][1]).toBe(createHash("sha256").update("é").digest().join());
});

test("fetch behaves as the platform's does against a real server", async () => {
  const probe = `
    const failure = (work) => Promise.resolve().then(work).then(() => "none", (error) => error.name ?? error);
    const response = await fetch(url);
    const copy = response.clone();
    console.log(response.ok, response.status, response.headers.get("CONTENT-TYPE"), response.headers.get("x"));
    console.log(response instanceof Response, response.bodyUsed, (await response.json()).ok, response.bodyUsed);
    console.log(await failure(() => response.text()), await failure(() => response.clone()));
    console.log(new TextDecoder().decode((await copy.body.getReader().read()).value), copy.url === response.url);
    console.log(await failure(() => fetch(url, { body: "on a GET" })), await failure(() => fetch(url, { headers: { "a b": "c" } })));
    console.log(await failure(() => fetch(url, { signal: AbortSignal.abort() })));
    console.log(await failure(() => fetch(url + "?slow", { signal: AbortSignal.timeout(10) })));
    const controller = new AbortController();
    const pending = fetch(url, { signal: controller.signal });
    controller.abort("my reason");
    console.log(await failure(() => pending), controller.signal instanceof AbortSignal);
    console.log(await new Request(url, { method: "post", body: "x" }).clone().text(), await failure(() => new Response("{").json()));`;
  const server = createServer((request, response) => {
    if (request.url === "/")
      response.setHeader("content-type", "application/json").end('{"ok":true}');
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const real = [];
  const recorder = { log: (...values) => real.push(values.map(String).join(" ")) };
  await new Function("url", "console", `return (async () => {${probe}})()`)(
    `http://127.0.0.1:${server.address().port}/`,
    recorder,
  );
  server.closeAllConnections();
  server.close();

  expect(real).toHaveLength(9);
  expect((await logs(probe)).map(([, text]) => text)).toEqual(real);
});

describe("the page's replay", () => {
  test.each([
    [{ marks: [] }],
    [[1]],
    [[["log", 0, [{}]]]],
    [[["log", "0", []]]],
    [[["log", 0, ["x".repeat(30_000)]]]],
  ])("refuses piece %#, which is no transcript", (piece) => {
    expect(() => new Replay("pay").feed(piece)).toThrow();
  });

  test.each(["retry", "pay", "handler", "webhook", "checkout"])(
    "survives any messages to %s",
    (exercise) => {
      const ops =
        "return return return log timer cancel fetch get set claim delete charge verify apply order email push subscribe commit entries throw".split(
          " ",
        );
      const texts = [
        "",
        "0",
        "50",
        "100",
        "200",
        "4294967295",
        "-1",
        "ch_1",
        "evt_1_1",
        "evt_9_4",
        "set",
        "push",
        "create-order",
        '"',
      ];
      let state = 1;
      const below = (limit) => {
        state = (state * 48_271) % 2_147_483_647;
        return state % limit;
      };
      for (let round = 0; round < 200; round++) {
        const replay = new Replay(exercise);
        let result = null;
        while (!result) {
          const message = () => [
            ops[below(ops.length)],
            below(3),
            Array.from({ length: below(6) }, () => texts[below(texts.length)]),
          ];
          result = replay.feed([...Array.from({ length: below(8) }, message), 0]);
        }
        expect(result.marks.length).toBeGreaterThan(3);
        replay.free();
      }
    },
  );
});
