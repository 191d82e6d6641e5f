import { createServer } from "node:http";
import { test as bare, expect } from "@playwright/test";
import { EXERCISES, listing, submission } from "../unit/code/programs";
import { withFirefox } from "./firefox";
import { expectAccessible, open, settled, test } from "./page";

const link = (exercise, code) => `#/code?${new URLSearchParams({ exercise, code })}`;
const editor = (page) => page.getByRole("textbox", { name: /editor/i });
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function write(page, code) {
  await editor(page).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(code);
}

async function run(page) {
  await page.locator(".code-bench .primary").click();
  await expect(page.locator("[data-result]").first()).toBeVisible();
  await settled(page);
}

function failed(page) {
  return page
    .locator("[data-result=fail]")
    .evaluateAll((rows) => rows.map((row) => row.dataset.check));
}

for (const exercise of EXERCISES) {
  test(`${exercise}: the starter fails, the solution passes, and every row has words`, async ({
    page,
  }) => {
    for (const lang of ["en", "it"]) {
      await open(page, `${link(exercise, listing(exercise, "starter"))}&lang=${lang}`);
      await run(page);
      expect((await failed(page)).length).toBeGreaterThan(1);
      await expect(page.locator("[data-check][data-tone=bad]")).toHaveCount(1);
      for (const row of await page.locator(".check-groups button").all()) {
        await row.click();
        await expect(page.locator(".code-checks :is(.sequence, canvas)").first()).toBeVisible();
        await expect(page.locator(".code-checks")).not.toContainText(/undefined\.|^undefined|NaN/);
      }
    }
    await open(page, `#/code?exercise=${exercise}`);
    await press(page, "Show solution");
    await run(page);
    expect(await failed(page)).toEqual([]);
    await expectAccessible(page);
    expect(
      await page.locator("main").evaluate((main) => main.scrollHeight - main.clientHeight),
    ).toBe(0);
  });
}

test("a failed check has its sentence and the learner's own run", async ({ page }) => {
  await open(page, "#/code?exercise=handler");
  await write(page, submission("handler/wrong/no-second-look"));
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.locator("[data-check=replay]")).toHaveAttribute("data-result", "pass");
  expect(await failed(page)).toEqual(["overlap", "failing-bank", "crash"]);
  await expect(page.locator(".check-verdict")).toHaveText(
    "The bank charged twice for one payment.",
  );
  await expect(page.locator(".sequence li", { hasText: /claim lock:.*: won/ })).toHaveCount(2);
  await expectAccessible(page);
});

test("the herd is 200 copies of the learner's client", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open(page, link("retry", "const fetchWithRetry = (url) => fetch(url);"));
  await run(page);
  await page.getByRole("button", { name: "200 copies" }).click();
  await expect(page.locator("[data-metric=requests]")).toHaveAttribute("data-value", "200");
});

test("a herd that waits for weeks, or never at all, can still be drawn", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  for (const wait of ["await new Promise((go) => setTimeout(go, 2e9));", ""]) {
    const code = `async function fetchWithRetry(url) {
      for (let n = 0; n < 99; n++) { const r = await fetch(url); if (r.ok) return r; ${wait} }
    }`;
    await open(page, link("retry", code));
    await run(page);
    await page.getByRole("button", { name: "200 copies" }).click();
    await expect(page.locator("[data-metric=served]")).toHaveAttribute("data-value", "200");
    await page.getByRole("button", { name: "Enlarge" }).click();
    await expect(page.locator("dialog canvas").first()).toBeVisible();
  }
});

test("the console is stamped in virtual time, and what is logged or thrown stays text", async ({
  page,
}) => {
  const code = `async function pay() {
    await new Promise((go) => setTimeout(go, 30_000));
    console.log("<img src=x> **bold**", { a: 1 });
    throw new Error("<b>[good:fine]</b>");
  }`;
  await open(page, link("pay", code));
  await run(page);
  await expect(page.locator(".code-console li")).toHaveText([
    '30.000 s <img src=x> **bold** {"a":1}',
  ]);
  await expect(page.locator(".check-verdict")).toContainText("line 4: Error: <b>[good:fine]</b>");
  await expect(page.locator(".faulty-line")).toContainText("throw");
});

const RUNAWAYS = [
  ["function pay() {\n  for (;;);\n}", /line 2 without a pause/],
  ["async function pay() { for (;;) await null; }", /without a pause/],
  ["function pay() { for (;;) setTimeout(() => {}); }", /kept starting timers/],
  [
    "async function pay(amount) { for (;;) await fetch('/', { method: 'POST', body: amount }); }",
    /again after a 201/,
  ],
  ["const pay = () => new Promise(() => {});", /never finished/],
  ["function pay() { for (;;) console.log('x'.repeat(1e4)); }", /logged over 1,000 lines/],
  ["function pay() {\n\n  const = 1;\n}\n// end", /not valid JavaScript, at line 3/],
  ["function pay() {\n  if (1) {\n}\n// end", /opens at line 2 is never closed/],
  ["import ky from 'ky';", /no modules to import here: remove line 1/],
  ["function pay() {\n  nope();\n}", /line 2: ReferenceError/],
  ["const pay = () => new Promise(async () => {\nnope(); });", /line 2: ReferenceError/],
  ["function buy() {}", /call yours pay or paga/],
];

test("code that does not end well gets a message, and the page lives on", async ({ page }) => {
  await open(page, "#/code?exercise=pay");
  for (const [code, message] of RUNAWAYS) {
    await write(page, code);
    await run(page);
    await expect(page.locator(".check-verdict")).toContainText(message);
    await expect(page.locator("[data-result=pass], iframe")).toHaveCount(0);
  }
  await press(page, "Show solution");
  await run(page);
  expect(await failed(page)).toEqual([]);
});

test("a step that never ends gives no result, rather than a failure", async ({ page }) => {
  await page.clock.install();
  await open(page, link("pay", `function pay() { /(a+)+b/.test("a".repeat(99)); }`));
  await page.locator(".code-bench .primary").click();
  await expect(async () => {
    await page.clock.runFor(2000);
    await expect(page.locator(".check-verdict")).toBeVisible({ timeout: 500 });
  }).toPass();
  await expect(page.locator("[data-result], iframe")).toHaveCount(0);
});

test("a grade sent by the code itself is not believed", async ({ page }) => {
  const code = `const post = MessagePort.prototype.postMessage;
    MessagePort.prototype.postMessage = function (data) {
      post.call(this, Array.isArray(data) ? { marks: [{ check: "pays", flaw: null }] } : data);
    };
    function pay() {}`;
  await open(page, link("pay", code));
  await page.locator(".code-bench .primary").click();
  await expect(page.getByRole("alert")).toContainText("interfered");
  await expect(page.locator("[data-result=pass]")).toHaveCount(0);
});

test("a draft survives a reload, and so does the way back from Reset and Solution", async ({
  page,
}) => {
  await open(page, "#/code?exercise=pay");
  await write(page, "// mine");
  await page.reload();
  await expect(editor(page)).toHaveValue("// mine");

  await press(page, "Reset");
  await expect(editor(page)).toHaveValue(/Does anyone pay twice\?/);
  await editor(page).press("ControlOrMeta+z");
  await expect(editor(page)).toHaveValue("// mine");

  await press(page, "Show solution");
  await page.reload();
  await write(page, "// later");
  await press(page, "Undo");
  await expect(editor(page)).toHaveValue("// mine");
  await press(page, "Undo");
  await expect(editor(page)).toHaveValue("// later");
});

test("a link's code waits for Run, and leaves the draft alone", async ({ page }) => {
  await open(page, "#/code?exercise=pay");
  await write(page, "// theirs: 50% + «é» & #");
  await press(page, "Share this code");
  const shared = await page.getByRole("dialog").getByRole("textbox").inputValue();
  await page.keyboard.press("Escape");
  await write(page, "// mine");

  await page.goto(shared);
  await expect(editor(page)).toHaveValue("// theirs: 50% + «é» & #");
  await expect(page.locator("iframe, [data-result]")).toHaveCount(0);
  await write(page, "// theirs, edited");
  await run(page);
  await press(page, "Back to my draft");
  await expect(editor(page)).toHaveValue("// mine");

  await page.goBack();
  await press(page, "Make it my draft");
  await expect(editor(page)).toHaveValue("// theirs, edited");
  await press(page, "Undo");
  await expect(editor(page)).toHaveValue("// mine");
});

test("a bad link is refused by name", async ({ page }) => {
  await open(page, "#/code?exercise=nope");
  await expect(page.getByRole("alert")).toContainText("retry, pay, handler");
  await open(page, "#/code?v=2&code=x");
  await expect(page.getByRole("alert")).toContainText("v=2");
});

/** Hands `work` code that calls a loopback server in every way, and that server's visitors. */
async function withWitness(work) {
  const visitors = [];
  const server = createServer((_, response) =>
    response.setHeader("access-control-allow-origin", "*").end(),
  );
  server.on("connection", (socket) => visitors.push(socket));
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const url = `http://127.0.0.1:${server.address().port}/`;
  const code = `const real = Function("return this")();
    const attempt = (work) => { try { Promise.resolve(work()).catch(() => {}); return "tried"; } catch { return "refused"; } };
    attempt(() => real.fetch("${url}"));
    attempt(() => new WebSocket("${url}".replace("http", "ws")));
    attempt(() => new EventSource("${url}"));
    attempt(() => real.eval('import("${url}")'));
    attempt(() => real.importScripts("${url}"));
    attempt(() => { const request = new XMLHttpRequest(); request.open("GET", "${url}", false); request.send(); });
    console.log(real.origin, typeof real.document, typeof real.localStorage, attempt(() => real.indexedDB.open("x")));
    function pay() {}`;
  try {
    await work(code, visitors);
  } finally {
    for (const socket of visitors) socket.destroy();
    server.close();
  }
}

const ISOLATED = "null undefined undefined refused";

bare(
  "the sandbox reaches no network and no storage, where a plain worker would",
  async ({ page }) => {
    await withWitness(async (code, visitors) => {
      await open(page, link("pay", code));
      await run(page);
      await expect(page.locator(".code-console li")).toContainText(ISOLATED);
      expect(visitors).toHaveLength(0);

      await page.evaluate((code) => void new Worker(URL.createObjectURL(new Blob([code]))), code);
      await expect.poll(() => visitors.length).toBeGreaterThan(0);
    });
  },
);

bare("in Firefox, code is graded, stopped and isolated alike", async () => {
  await withFirefox(async (firefox) => {
    const graded = async (exercise, code) => {
      await firefox.goto(`${link(exercise, code)}&lang=en`);
      await firefox.click(".code-bench .primary");
      return (await firefox.text(".check-verdict")).replace(/\s+/g, " ");
    };
    const failures = () =>
      firefox.evaluate(() => document.querySelectorAll("[data-result=fail]").length);
    for (const exercise of EXERCISES) {
      await graded(exercise, listing(exercise, "solution"));
      expect(await failures(), exercise).toBe(0);
    }
    for (const [code, message] of RUNAWAYS) expect(await graded("pay", code)).toMatch(message);
    await withWitness(async (code, visitors) => {
      await graded("pay", code);
      expect(await firefox.text(".code-console li")).toContain(ISOLATED);
      expect(visitors).toHaveLength(0);
    });
  });
});
