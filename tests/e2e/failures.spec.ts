// When the page cannot go on, it blames the browser only if the browser is at fault.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { figure, open, PAGE_URL, test } from "./page";

for (const missing of ["WebAssembly", "Worker"]) {
  test(`without ${missing} the page says which browsers will do`, async ({ page }) => {
    await page.addInitScript((name) => delete window[name], missing);
    await open(page, "#/payments?lang=en");
    await expect(page.getByRole("alert")).toContainText("cannot start in this browser");
  });
}

test("a browser too old for the labs is told so at the start", async ({ page }) => {
  await page.addInitScript(() => {
    delete Array.prototype.toSorted;
    delete AbortSignal.any;
  });
  await open(page, "#/");
  await expect(page.getByRole("alert")).toContainText("Chrome 116");
});

test("a download cut short is not blamed on the browser", async ({ page }, info) => {
  const whole = readFileSync(new URL(PAGE_URL), "utf8");
  for (const part of ["app", "core"]) {
    const file = info.outputPath(`${part}.html`);
    writeFileSync(file, whole.slice(0, whole.indexOf(`data-part="${part}"`) + 20_000));
    await page.goto(pathToFileURL(file).href);
    await expect(page.getByRole("alert")).toContainText("download the file again");
    await expect(page.getByRole("alert")).not.toContainText("browser");
  }
});

/** While `window.isBroken`, a call in a worker traps inside the core, as it does on a panic. */
function breakTheCore() {
  const trap = `self.addEventListener("message", ({ data }) => {
    if (data.isBroken) self.JSON.parse = () => { throw new WebAssembly.RuntimeError("unreachable"); };
  });`;
  window.isBroken = true;
  window.Blob = class extends Blob {
    constructor(parts, options) {
      super(/javascript/.test(options?.type) ? [trap, ...parts] : parts, options);
    }
  };
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (data, ...rest) {
    post.call(this, data.args ? { ...data, isBroken: window.isBroken } : data, ...rest);
  };
}

test("a run that fails is not blamed on the browser, and the next one works", async ({ page }) => {
  await page.addInitScript(breakTheCore);
  await open(page, "#/payments?lang=en");
  const alert = page.getByRole("alert").first();
  await expect(alert).toContainText(/could not finish.*RuntimeError: unreachable/);
  await expect(alert).not.toContainText("browser");

  await page.evaluate(() => {
    window.isBroken = false;
    location.hash = "#/payments?lang=en&seed=7";
  });
  await expect(figure(page, "a", "charges")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});
