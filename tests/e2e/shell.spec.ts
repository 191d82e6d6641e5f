import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { figure, open, PAGE_URL, settled, test, value } from "./page";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const summary = (page) =>
  page
    .locator("[data-metric]")
    .evaluateAll((figures) => figures.map(({ dataset }) => dataset.value));

test("the transport plays, pauses, steps, scrubs and resets", async ({ page }) => {
  await open(page, "#/payments?lang=en");
  await expect.poll(() => value(page, "a", "confirmed")).toBeGreaterThan(0);
  await button(page, "Pause").click();
  await button(page, "Back to the start").click();
  await expect(figure(page, "a", "confirmed")).toHaveAttribute("data-value", "0");
  await button(page, "Step").click();
  await expect(page.locator(".now")).toHaveText("0.10 s");
  await page.getByRole("slider", { name: "Time" }).press("End");
  await expect(page.locator(".caption")).toContainText("charged more than once");
});

test("results follow a slider, and a typed value is read as people type it", async ({ page }) => {
  await open(page, "#/payments?lang=en");
  await page.getByRole("slider", { name: "Responses lost" }).press("Home");
  await expect(page.locator(".caption")).toContainText("the design was not tested");

  const field = page.getByRole("textbox", { name: "Responses lost" });
  await field.fill("130");
  await field.press("Enter");
  await expect(page.getByRole("alert")).toContainText(
    "be a percentage from 0% to 100%, not “130%”",
  );
  for (const [typed, shown] of [
    ["1", "1%"],
    [" 0,5 ", "0.5%"],
    ["12 %", "12%"],
    ["30", "30%"],
  ]) {
    await field.fill(typed);
    await field.press("Enter");
    await expect(field).toHaveValue(shown);
  }
  await expect.poll(() => value(page, "a", "doubleCharged")).toBeGreaterThan(10);
});

test("a shared link writes out every value and reproduces the run", async ({ page }) => {
  await open(page, "#/payments?preset=race&payments=40&lang=en");
  await page.getByRole("button", { name: "New seed" }).click();
  await expect(page).toHaveURL(/seed=\d+/);
  await settled(page);
  await button(page, "Skip to the end").click();
  const before = await summary(page);
  await button(page, "Share").click();
  const link = await page.getByLabel("A link that reproduces").inputValue();
  expect(link).toMatch(/v=1&.*a\.store=lookup&b\.store=atomic.*cap-ms=30000/);
  await expect(page.locator(".qr-code")).toHaveCount(0);

  await open(page, new URL(link).hash);
  expect(await summary(page)).toEqual(before);
});

test("a bad link is refused by name, and what it says stays text", async ({ page }) => {
  const refusals = {
    "payments?attempts=0": "“Attempts” (attempts) must be a whole number from 1 to 100",
    "payments?atempts=2": "no parameter “atempts”",
    "payments?key=<img src=x>": "not “<img src=x>”",
    "payments?preset=nope": "no preset “nope”",
    "payments?view=nope": "no view “nope”",
    "payments?t=soon": "no t “soon”",
    "payments?lang=fr": "no lang “fr”",
    "payments?v=2": "format v=2",
    "payments?view=break&k=9": "no k “9”",
    "payments?charge-min-ms=500": "“Fastest charge” must not be greater than “Slowest charge”",
    "payments?payments=20000&attempts=100": "the limit is 200,000",
    nowhere: "no lab “nowhere”",
  };
  for (const [address, refusal] of Object.entries(refusals)) {
    await open(page, `#/${address}`);
    await expect(page.getByRole("alert")).toContainText(refusal);
    await expect(page.locator("[data-metric], main img")).toHaveCount(0);
  }
});

test("Back and Forward restore each scenario with its edits", async ({ page }) => {
  await open(page, "#/payments?t=end&lang=en");
  await page.getByRole("slider", { name: "Attempts" }).press("End");
  await page.getByRole("link", { name: "Break it" }).click();
  await page.getByLabel("Scenario").selectOption("race");
  await page.goBack();
  await page.goBack();
  await expect(page.getByRole("textbox", { name: "Attempts" })).toHaveValue("10");
  await page.goForward();
  await expect(page.locator(".matrix")).toBeVisible();
});

test.describe("in an Italian browser that wants less motion", () => {
  test.use({ locale: "it-IT", contextOptions: { reducedMotion: "reduce" } });

  test("the page is Italian, opens finished, and remembers another choice", async ({ page }) => {
    await open(page, "#/payments");
    await expect(page.locator(".caption")).toContainText(/\d+ ordini addebitati più volte/);
    await page.getByRole("button", { name: "English" }).click();
    await open(page, "#/payments");
    await expect(page.locator("html")).toHaveAttribute("lang", "en");
  });
});

test("a diagram saves as SVG and as PNG", async ({ page }) => {
  await open(page, "#/payments?view=story&lang=en");
  const save = async (format) => {
    const saving = page.waitForEvent("download");
    await page
      .getByRole("button", { name: `Save as ${format}` })
      .first()
      .press("Enter");
    return readFileSync(await (await saving).path());
  };
  expect(String(await save("SVG"))).toMatch(/^<svg.*fill: rgb.*Customer.*201 receipt 1/s);
  expect((await save("PNG")).subarray(1, 4).toString()).toBe("PNG");
});

test("the copy saved for offline use runs", async ({ page }) => {
  await open(page, "#/payments?lang=en");
  const saving = page.waitForEvent("download");
  await button(page, "Download for offline use").click();
  await (await saving).saveAs(test.info().outputPath("riprova.html"));
  await page.goto(`file://${test.info().outputPath("riprova.html")}#/payments?t=end`);
  await expect(figure(page, "b", "confirmed")).toHaveAttribute("data-value", "100");
});

test("presenter mode enlarges the page and steps with a clicker", async ({ page }) => {
  await open(page, "#/payments?t=0&lang=en");
  await button(page, "Presenter mode").click();
  for (const key of ["PageDown", "ArrowRight", "Space", "PageUp"]) await page.keyboard.press(key);
  await expect(page.locator(".now")).toHaveText("0.20 s");
  expect(await page.evaluate(() => document.body.currentCSSZoom)).toBeGreaterThan(1);
});

test("a hosted page offers a QR code, and an embedded one drops the header", async ({
  context,
}) => {
  const page = await context.newPage();
  const body = readFileSync(new URL(PAGE_URL));
  await page.route("https://course.example/", (route) =>
    route.fulfill({ contentType: "text/html", body }),
  );
  await page.goto("https://course.example/#/payments?embed&lang=en");
  await button(page, "Share").click();
  await expect(page.getByRole("img", { name: "QR code" })).toBeVisible();
  await expect(page.locator(".header")).toBeHidden();
});
