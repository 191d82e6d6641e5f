// Setting homework, handing it in and marking it, with the real core and the real sandbox.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { ROUNDS, solve } from "./course";
import { expectAccessible, open, settled, test } from "./page";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const source = (path) => readFileSync(`${path}.js`, "utf8");
const RIGHT = source("tests/submissions/handler/right/express");
const WRONG = source("tests/submissions/handler/wrong/claim-never-lapses");
const HANGS = "function handlePayment() { /(a+)+$/.test('a'.repeat(60) + '!'); }";

function file(name, fields = {}) {
  const handIn = {
    format: "riprova-homework",
    version: 1,
    name,
    id: name,
    savedAt: "2026-03-01T10:00:00Z",
    rounds: {},
    code: {},
    ...fields,
  };
  const buffer = Buffer.from(JSON.stringify(handIn));
  return { name: `${name}.json`, mimeType: "application/json", buffer };
}

const button = (page, name) => page.getByRole("button", { name });
const cell = (page, student, task) =>
  page.locator(`[data-student="${student}"] :is([data-exercise=${task}], [data-level=${task}])`);
const draft = (page) =>
  page.evaluate(() => JSON.parse(localStorage["riprova.code.handler"]).value.code);

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return download.path();
}

/** Each file goes in a folder of its own, as a school's platform exports them. */
async function dropFolder(page, folder, files) {
  for (const [index, { name, buffer }] of files.entries()) {
    mkdirSync(`${folder}/${index}`, { recursive: true });
    writeFileSync(`${folder}/${index}/${name}`, buffer);
  }
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  }
}

test("an assignment is set, done without solutions, handed in, marked and left", async ({
  page,
}) => {
  await open(page, "#/teach");
  await button(page, "Set homework").click();
  await page.getByLabel("Title").fill("<b>Week 1</b> & more.");
  await page.getByLabel("Pull the plug").check();
  await page.getByLabel("Handler", { exact: true }).check();
  await expectAccessible(page);
  const link = await page.getByLabel("The link for the class").inputValue();

  await open(page, new URL(link).hash);
  await expect(page.locator("h1")).toHaveText("<b>Week 1</b> & more.");
  await expect(page.getByText("2 of 2 left")).toBeVisible();
  await page.locator("[data-task=crash]").click();
  await button(page, "Hint").click();
  await expect(button(page, "Show me")).toHaveCount(0);
  await solve(
    page,
    ROUNDS.find(({ level }) => level === "crash"),
    (target) => target.click(),
  );

  await open(page, "#/code?exercise=handler");
  await expect(button(page, "Reset")).toBeVisible();
  await expect(button(page, "Show solution")).toHaveCount(0);
  await page.goto("#/answers");
  await expect(page.locator("h1")).toContainText("hidden");

  await page.locator(".assignment-bar a").click();
  await expect(page.getByText("1 of 2 left")).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Your full name").fill("  Niccolò   D'Amico ");
  const saved = await downloaded(page, "Save my file");

  await button(page, "Leave this assignment").click();
  await open(page, "#/code");
  await expect(button(page, "Show solution")).toBeVisible();

  await page.goto("#/marks");
  await page.getByLabel("Add files").setInputFiles(saved);
  await expect(cell(page, "Niccolò D'Amico", "crash")).toHaveAttribute("data-result", "pass");
  await expect(cell(page, "Niccolò D'Amico", "crash")).toHaveAttribute("data-remark", "helped");
  await expect(cell(page, "Niccolò D'Amico", "handler")).toHaveAttribute("data-result", "none");
  await expect(page.locator("[data-student] [data-score]")).toHaveText("50%");
});

test("homework counts in presenter mode, where an instructor can leave it", async ({ page }) => {
  await open(page, "#/hand-in?levels=no-backoff");
  await page.locator("[data-task]").click();
  await page.evaluate(() => {
    document.documentElement.requestFullscreen = async () => {};
  });
  await page.locator("header").getByRole("button").last().click();
  await expect(page.locator(".assignment-bar")).toContainText("Solutions hidden");
  await button(page, "About half").click();
  await page.waitForFunction(() => localStorage["riprova.course"]?.includes('"first":"half"'));
  await button(page, "Leave this assignment").click();
  await expect(page.locator(".assignment-bar")).toHaveCount(0);

  await expect(page.locator("html[data-presenting]")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await expect(page.locator("html[data-presenting]")).toHaveCount(0);
});

test("restoring fills what is empty, asks about what differs, and can be taken back", async ({
  page,
}) => {
  const version = (code, rounds = {}) => file("Anna", { code: { handler: code }, rounds });
  const restore = (files) => page.getByLabel("Restore from a file").setInputFiles(files);
  await open(page, "#/hand-in");
  await restore(version("// first"));
  await expect(page.getByLabel("Your full name")).toHaveValue("Anna");
  expect(await draft(page)).toBe("// first");

  const rounds = { "crash/crash": { seed: 1, won: "crash.after-charge.1.1" } };
  await restore(version("// second", rounds));
  await button(page, "Add only what is missing").click();
  await expect(page.locator("[data-task=crash]")).toHaveAttribute("data-done", "true");
  expect(await draft(page)).toBe("// first");

  await restore(version("// second", rounds));
  await page.getByRole("checkbox", { name: "Handler" }).check();
  await button(page, "Restore, and replace 1").click();
  expect(await draft(page)).toBe("// second");

  await page.reload();
  await button(page, "Bring back what was replaced").click();
  await page.getByRole("checkbox", { name: "Handler" }).check();
  await button(page, "Restore, and replace 1").click();
  expect(await draft(page)).toBe("// first");

  await restore(file("Bruno"));
  await expect(page.getByRole("dialog")).toContainText("under another name, Anna");
});

test("a dropped folder is regraded, with its mistakes, failing runs and CSV", async ({
  page,
}, info) => {
  const mend = (won) => ({ "new-key/new-key": { seed: 1, won } });
  const files = [
    file("Anna", { code: { handler: RIGHT }, rounds: mend("random,none") }),
    file("Bruno", { code: { handler: WRONG }, rounds: mend("none,random"), score: 100 }),
    file("=1+1", { code: { handler: WRONG }, rounds: mend("random,random") }),
    { name: "notes.txt", buffer: "to mark" },
  ];
  await open(page, "#/marks");
  await dropFolder(page, info.outputPath("class"), files);
  await expect(page.getByText("3 files taken, 1 skipped.")).toBeVisible();
  await expect(page.locator("[data-fate=foreign]")).toContainText("notes.txt");
  await settled(page);
  const results = await page
    .locator("[data-student] [data-result]")
    .evaluateAll((cells) => cells.map(({ dataset }) => dataset.remark ?? dataset.result));
  expect(results).toEqual(["illegal", "partial", "pass", "pass", "fail", "partial"]);
  await expectAccessible(page);

  const english = readFileSync(await downloaded(page, "CSV (English)"), "utf8").split("\r\n");
  expect(english[0]).toBe('\ufeffStudent,Saved,"Score %","new-key %","handler %",Notes');
  expect(english[1]).toMatch(
    /^"'=1\+1",[-\d :]+,[\d.]+,0,[\d.]+,"Handler: same code as Bruno\. new-key: impossible moves\."$/,
  );
  const italian = readFileSync(await downloaded(page, "CSV (Italiano)"), "utf8").split("\r\n");
  expect(italian[2]).toMatch(/^Anna;[-\d :]+;100;100;100;$/);

  await cell(page, "Bruno", "handler").getByRole("button").click();
  await expect(page.locator("dialog .check-verdict[data-tone=bad]")).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await cell(page, "Anna", "handler").getByRole("button").click();
  await expect(page.locator("dialog .check-verdict[data-tone=good]")).toBeVisible();
  await page.keyboard.press("Escape");

  const commonest = page.locator("[data-mistake]").first();
  await expect(commonest).toHaveAttribute("data-count", "2");
  await commonest.getByRole("link", { name: "Reteach" }).click();
  await expect(page).toHaveURL(/course\?step=/);
});

test("a program leaves nothing behind for the next, and runs all its microtasks", async ({
  page,
}) => {
  const right = source("tests/submissions/pay/right/wrapper");
  // Real globals, which the runtime's own do not cover. Each run of one program finds its own name.
  const program = (name) => `const real = Function("return this")();
    if ((real.owner ??= "${name}") !== "${name}") throw new TypeError("a used worker");
    URL.revokeObjectURL(real.location.href);
    for (let turn = 0; turn < 200; turn++) await null;
    ${right}`;
  const names = ["Anna", "Bruno", "Carla"];
  await open(page, "#/marks");
  await page
    .getByLabel("Add files")
    .setInputFiles(names.map((name) => file(name, { code: { pay: program(name) } })));
  await expect(page.locator("[data-exercise][data-result=pass]")).toHaveCount(names.length);
  await expect(page.locator("iframe")).toHaveCount(0);
});

test("a folder of 200 files can be dropped at a plain-http address", async ({ context }, info) => {
  const page = await context.newPage();
  await page.route("**", (route) => route.fulfill({ path: "dist/index.html" }));
  await page.goto("http://class.test/#/marks");
  await settled(page);
  const files = Array.from({ length: 200 }, (_, index) => file(`Student ${index}`));
  await dropFolder(page, info.outputPath("class"), files);
  await expect(page.locator("[data-student]")).toHaveCount(200);
});

test("a program that takes the tab down does not run again, and the other marks survive", async ({
  page,
  context,
}) => {
  const doomed = await context.newPage();
  await open(doomed, "#/marks");
  await doomed
    .getByLabel("Add files")
    .setInputFiles([
      file("Anna", { code: { handler: HANGS } }),
      file("Bruno", { code: { handler: RIGHT } }),
    ]);
  await expect(cell(doomed, "Bruno", "handler")).toHaveAttribute("data-result", "pass");
  // Read from another tab, to know that it has reached the browser's storage.
  await open(page, "#/");
  await page.waitForFunction(() => localStorage["riprova.marks.verdicts"]?.includes("[]"));
  const session = await context.newCDPSession(doomed);
  session.send("Page.crash").catch(() => {});
  await doomed.waitForEvent("crash");
  await doomed.close();

  const next = await context.newPage();
  await open(next, "#/marks");
  await expect(cell(next, "Anna", "handler")).toHaveAttribute("data-remark", "crashed");
  await expect(cell(next, "Bruno", "handler")).toHaveAttribute("data-result", "pass");
  await cell(next, "Anna", "handler").getByRole("button").click();
  await expect(next.locator("dialog .handed-code")).toContainText("repeat(60)");
  await expect(next.locator("iframe")).toHaveCount(0);

  await next.clock.install();
  await next.getByRole("dialog").getByRole("button", { name: "Run it again" }).click();
  await expect(async () => {
    await next.clock.runFor(2_000);
    expect(await cell(next, "Anna", "handler").getAttribute("data-result")).toBe("unmarked");
  }).toPass({ intervals: [100] });
});
