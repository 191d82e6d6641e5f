// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import { createHash } from "node:crypto";
import { createServer } from "node:http";
import { describe, expect, test } from "vitest";
import { Replay } from "../../../www/screens/code/replay";
import { runExercise } from "../../../www/screens/code/runtime/run";
import { checksOf, grade, reason } from "./grading";
import { EXERCISES, listing } from "./programs";

async function firstMark(exercise: string, code: string) {
  return (await grade(exercise, code, { checks: [] })).marks[0];
}

/** The first mark of a client with this body. */
function first(body: string) {
  return firstMark("retry", `async function fetchWithRetry(url) {${body}\n}`);
}

async function logs(body: string) {
  return (await first(body)).console.map(({ atUs, text }) => [Math.floor(atUs / 1000), text]);
}

const threw = (line, message = /./) => ({
  type: "threw",
  error: { line, message: expect.stringMatching(message) },
});
const cannotRun = (type, line) => ({ type: "cannot-run", obstacle: { type, line } });

test("a repeated request is told from one that only looks the same in JSON", async () => {
  const mark = await first(`
    const send = (init) => fetch(url, init).then(() => "sent", (error) => error.name);
    console.log(await send({ headers: {} }));
    console.log(await send({ headers: {}, signal: AbortSignal.abort() }));
    await send({ headers: { "no spaces": undefined } });`);
  expect(mark.console.map(({ text }) => text)).toEqual(["sent", "AbortError"]);
  expect(mark.flaw).toMatchObject(threw(2, /no spaces/));
});

describe("code that does not end well", () => {
  test.each([
    ["\n\nthrow new Error('boom');", threw(3, /^Error: boom$/)],
    ["\nawait fetch(url);\nfecth(url);", threw(3, /fecth/)],
    ["await fetch(url, {\nmethod: 'GET',\nheaders: hedaers });", threw(3, /hedaers/)],
    ["try {\nawait fecth(url);\n} catch {}\nthrow new Error('gave up');", threw(2, /fecth/)],
    ["try {\nnull.x;\n} finally {\nconsole.log(1); }", threw(2)],
    ["await fetch(url)\n.then(() =>\nnope).catch(() => {});", threw(3, /nope/)],
    ["\nawait fetch(url, { body: 'on a GET' }).catch(() => {});", threw(2, /GET/)],
    ["setTimeout(() => {\nnull.x; }); await new Promise(() => {});", threw(2)],
    ["await new Promise(async () => {\nnope(); });", threw(2, /nope/)],
    ["throw 'text';", threw(null, /^text$/)],
    ["throw 'half a pair: \\ud83d';", threw(null, /\?$/)],
    ["await new Promise(() => {});", { type: "never-settles" }],
    ["for (;;) await fetch(url);", { type: "retried" }],
    ["for (;;) await new Promise((go) => setTimeout(go));", { type: "too-many-requests" }],
    ["for (;;) setTimeout(() => {});", { type: "too-many-requests" }],
    ["for (;;) console.log('again');", { type: "log-flood" }],
    ["\nfor (;;);", cannotRun("endless-loop", 2)],
    ["\nwhile (true) await null;", cannotRun("endless-loop", 2)],
    ["const end = Date.now() + 5;\ndo {} while (Date.now() < end)", cannotRun("endless-loop", 2)],
    ["for (;;) try {\nfor (;;); } catch {}", cannotRun("endless-loop", 2)],
    [
      "\nconst again = () => Promise.resolve().then(again); await again();",
      cannotRun("endless-loop", 2),
    ],
  ])("%j", async (body, flaw) => {
    expect((await first(body)).flaw).toMatchObject(flaw);
  });

  test.each([
    ["function pay() {\n\n  const = 1;\n}", "syntax", 3],
    ["const a = 1;\nconst a = 2;", "syntax", 2],
    [
      "function pay() {\n  if (1) {\n    a();\n    }\n  }\n  return 1;\n}\n// end\n",
      "extra-brace",
      4,
    ],
    ["function pay() {\n  try {\n    a(); }\n    b();\n  } catch {}\n}", "extra-brace", 3],
    ["function pay() {\n  a();\n}\n}\nfunction b() {\n}", "extra-brace", 4],
    [
      "function pay() {\n  if (a &&\n      b) {\n  }\n  for (;;) {\n    c(`}`);\n}",
      "unclosed-brace",
      5,
    ],
    ["function pay() {\n  return await fetch('/');\n}", "missing-async", 2],
    ["\nasync function pay(amount: number): Promise<void> {}", "type-script", 2],
    ["interface Receipt {\n  id: string;\n}", "type-script", 1],
    ["\nconst seen = new Map<string, number>();", "type-script", 2],
    ["\nconst pay = (a) => a as number;", "type-script", 2],
    ["\nimport { v4 } from 'uuid';", "module", 2],
    ["\nconst crypto = require('node:crypto');", "module", 2],
    ["async function pay() {\n  await import('ky').catch(() => {});\n}", "module", 2],
    ["function pay() {\n  try { localStorage.getItem('key'); } catch {}\n}", "web-storage", 2],
  ])("%j is refused as %s at line %i", async (code, type, line) => {
    expect((await firstMark("pay", code)).flaw).toMatchObject(cannotRun(type, line));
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
      (await firstMark(exercise, `function ${name}() {\n${body} }`)).flaw;
    expect(await flaw("throw new Error('no');")).toMatchObject(threw(2, /^Error: no$/));
    expect(await flaw("return new Promise(() => {});")).toEqual({ type: "never-settles" });
  });

  test.each([
    ["\nconst res = fetch(url);\nif (res.ok) return res;", 2],
    ["\nconst { ok } = fetch(url);", 2],
    ["\nif (!(fetch(url))) return;", 2],
    ["\nconst res = fetch(url);\nreturn { res };", 2],
    ["const read = ({ ok }) => ok;\nread(fetch(url));", 2],
    ["const isNew = (res) => res === undefined;\nisNew(fetch(url));", 2],
    ["const all = [];\nall.push(fetch(url));\nall[0].status;", 2],
    ["const send = async () => fetch(url);\nif (send()) return;", 2],
    ["const res = await fetch(url);\nconst body = res.json();\nreturn body.id;", 2],
    ["const id = async () => 1;\nreturn `${id()}`;", 2],
    ["const soon = (work) => Promise.race([work]); await soon(fetch(url));", undefined],
    ["const all = new Map([[1, fetch(url)]]); if (all.get(1)) await all.get(1);", undefined],
    ["const res = fetch(url); console.log(res); await res;", undefined],
    ["const fail = async () => { throw 1; }; const lost = fail(); await fetch(url);", undefined],
    ["const res = fetch(url); if (res) await res;", undefined],
    ["const res = fetch(url); if (res) res.then(() => {});", undefined],
    ["const store = new Map(); if (store.has(url)) return;", undefined],
  ])("in %j, the line that lacks an await is %s", async (body, line) => {
    const { flaw, clue } = await first(body);
    expect(flaw).not.toBeNull();
    expect(clue).toEqual(line ? { type: "unawaited", line } : null);
  });

  test("a missing function fails every check, and only the first was tried", async () => {
    const { marks } = await grade("pay", "function buy() {}");
    expect(new Set(marks.map(reason))).toEqual(new Set(["no-function"]));
    expect(marks.filter(({ runs }) => runs > 0)).toEqual([marks[0]]);
  });

  test("an error at the top level has its line, whatever the line endings", async () => {
    const { flaw } = await firstMark(
      "pay",
      "export function pay() {}\r\nexport {\r\n};\r\nnope();",
    );
    expect(flaw).toMatchObject(threw(4));
  });

  test("a file that never finishes loading after a restart fails, and the grading ends", async () => {
    const code = `${listing("checkout", "solution")}
      if ((await db.entries()).length > 0) await new Promise(() => {});`;
    expect((await grade("checkout", code, { checks: ["restart"] })).marks[1].flaw).toEqual({
      type: "never-settles",
    });
  });

  test("a pretend server in the file is named as the reason that nothing was sent", async () => {
    const code = `${listing("pay", "solution")}
      async function fetch() { return Response.json({ id: "mock" }); }`;
    expect(await firstMark("pay", code)).toMatchObject({
      flaw: { type: "no-request" },
      clue: { type: "shadowed", name: "fetch" },
    });
  });
});

test("watching the code changes nothing that it computes", async () => {
  const probe = `
    const seen = []
    outer: for (const a of [1, 2, 3]) for (const b in { x: 1, y: 2 }) { if (a === 2) continue outer; else if (a > 2) break outer; seen.push(a + b) }
    let n = 0
    do n++; while (n < 3) seen.push(n)
    switch (n) { case 3: seen.push("three"); default: seen.push("through") }
    class Base { constructor() { this.kind = new.target.name } static get one() { return 1 } }
    class Child extends Base { #own = () => ({ n }); static { seen.push("static") } constructor() { super(); seen.push(this.#own().n) } }
    function* pairs(a = () => 1) { try { yield a(); yield later() } finally { seen.push("finally") } function later() { return 2 } }
    const nested = (a) => (b) => (a, b)
    const empty = function () {}
    const later = (async () => 1)()
    seen.push(seen.absent?.().x.y(), seen.at?.(0).length, later instanceof Promise, Promise.resolve(later) === later)
    if (n) ; else seen.push("never")
    try { throw new RangeError("mine").message } catch (error) { seen.push(error) }
    console.log(JSON.stringify([seen, new Child().kind, Child.one, [...pairs()], nested(1)(2), empty(), nested.length, \`\${(() => "t")()}\`]))`;
  const real = [];
  new Function("console", `"use strict";${probe}`)({ log: (text) => real.push(text) });
  expect((await logs(probe)).map(([, text]) => text)).toEqual(real);
});

test.each([
  "export default async function (url) { return fetch(url) }",
  "export default function named(url) { return fetch(url) }",
  "export default (url) => fetch(url)",
  "export default { fetchWithRetry: (url) => fetch(url) };",
  "#!/usr/bin/env node\nexport { mine as fetchWithRetry }; const mine = (url) => fetch(url);",
  "module.exports = async function (url) { return fetch(url) }",
  "exports.fetchConRetry = (url) => fetch(url)",
  "window.fetchWithRetry = (url) => fetch(url)",
  "function fetchWithRetry() {}\nfunction fetchWithRetry(url) { return fetch(url) }",
  "export const fetchWithRetry = (url) => fetch(url); if (import.meta.main) fetchWithRetry('/')",
])("the function is found in %j", async (code) => {
  expect((await firstMark("retry", code)).flaw).toBeNull();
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
  const { marks } = await grade("retry", code, { checks: ["transient", "cancel"] });
  expect(new Set(marks.flatMap((mark) => mark.console.map(({ text }) => text)))).toEqual(
    new Set(["1 1"]),
  );
});

test("of two functions with accepted names, the later is graded", async () => {
  const [stub, real] = [
    "function fetchWithRetry() {}",
    "const fetchConRetry = (url) => fetch(url);",
  ];
  expect((await firstMark("retry", stub + real)).flaw).toBeNull();
  expect((await firstMark("retry", real + stub)).flaw).toEqual({ type: "no-request" });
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
    const timeout = AbortSignal.timeout(10);
    await new Promise((go) => timeout.addEventListener("abort", go) ?? setTimeout(go, 5000));
    console.log(await failure(() => fetch(url, { signal: timeout })));
    const controller = new AbortController();
    const pending = fetch(url, { signal: controller.signal });
    controller.abort("my reason");
    console.log(await failure(() => pending), controller.signal instanceof AbortSignal);
    console.log(await new Request(url, { method: "post", body: "x" }).clone().text(), await failure(() => new Response("{").json()));
    const request = new Request(url, { method: "POST", body: "x" });
    for (const body of ["x", new URLSearchParams("a=1"), new Blob(["x"], { type: "a/b" }), new Uint8Array(1)])
      console.log(new Request(url, { method: "POST", body }).headers.get("content-type"));
    const copied = new Request(request);
    console.log(request.bodyUsed, await failure(() => fetch(request)), await copied.text());`;
  const server = createServer((request, response) => {
    if (request.url === "/")
      response.setHeader("content-type", "application/json").end('{"ok":true,"id":"ch_0"}');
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

  expect(real).toHaveLength(14);
  // At the top of the file, where any request is allowed.
  const trial = await firstMark(
    "retry",
    `const url = "https://shop.example/";${probe}; const fetchWithRetry = fetch`,
  );
  expect(trial.console.map(({ text }) => text)).toEqual(real);
});

describe("the page's replay", () => {
  test.each([[{ marks: [] }], [[1]], [["{"]], [['{"type":"log","level":"log","text":{}}']]])(
    "refuses piece %#, which is no transcript",
    (piece) => {
      expect(() => new Replay({ exercise: "pay" }).feed(piece)).toThrow();
    },
  );

  test.each(EXERCISES)("survives any messages to %s", async (exercise) => {
    let state = 1;
    const below = (limit) => {
      state = (state * 48_271) % 2_147_483_647;
      return state % limit;
    };
    for (const { name } of checksOf(exercise)) {
      // A real transcript, with some of its messages swapped, repeated or given extreme numbers.
      const submission = {
        exercise,
        code: listing(exercise, "solution"),
        scope: { checks: [name] },
      };
      const real = [];
      await runExercise(submission, (piece) => real.push(...piece));
      const garbled = (entry) => {
        const other = real[below(real.length)];
        const extreme = String([0, 1, 7, 2 ** 32 - 1][below(4)]);
        return [other, entry === 0 ? 0 : entry.replace(/(?<=":)\d+/, extreme)][below(2)];
      };
      for (let round = 0; round < 4; round++) {
        const replay = new Replay(submission);
        const from = below(real.length);
        let result = replay.feed(
          real.flatMap((entry, index) =>
            index >= from && below(8) === 0 ? [garbled(entry), entry] : [entry],
          ),
        );
        while (!result) result = replay.feed([0]);
        expect(result.marks.at(-1).check).toBe(name);
        replay.free();
      }
    }
  });
});
