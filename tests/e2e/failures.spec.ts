// When the page cannot go on, it blames the browser only if the browser is at fault.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { open, PAGE_URL, test } from "./page";

for (const missing of ["WebAssembly", "Worker"]) {
  test(`without ${missing} the page says which browsers will do`, async ({ page }) => {
    await page.addInitScript((name) => delete window[name], missing);
    await open(page, "#/payments?lang=en");
    await expect(page.getByRole("alert")).toContainText("cannot start in this browser");
  });
}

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
