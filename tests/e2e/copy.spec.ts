// class.spec.ts copies in Chromium, at a plain-http address.
import { expect } from "@playwright/test";
import { withFirefox } from "./firefox.ts";
import { open, test } from "./page.ts";
import { withWebKit } from "./webkit.ts";

/** As WebDriver types it. */
const CONTROL_V = "\uE009v";

for (const [name, withBrowser] of Object.entries({ Firefox: withFirefox, WebKit: withWebKit })) {
  test(`in ${name}, what Copy copies can be pasted`, async () => {
    test.skip(name === "WebKit" && process.platform !== "linux", "only Linux can drive WebKit");
    test.skip(process.platform === "darwin", "a Mac pastes with another key");
    await withBrowser(async (browser) => {
      await browser.goto("#/live?lang=en");
      await browser.click(".copy-field button");
      await browser.evaluate(() => {
        document.querySelector("main").prepend(document.createElement("textarea"));
      });
      await browser.type("textarea", CONTROL_V);
      const pasted = () => browser.evaluate(() => document.querySelector("textarea").value);
      await expect.poll(pasted).toBe("npm start");
    });
  });
}

test("where the browser refuses, Copy says so and leaves the text selected", async ({ page }) => {
  await open(page, "#/live");
  await page.evaluate(() => {
    document.execCommand = () => false;
  });
  await page.getByRole("button", { name: "Copy" }).click();
  await expect(page.getByRole("button", { name: "Press Ctrl+C" })).toBeVisible();
  await expect(page.getByLabel("Command")).toBeFocused();
  expect(await page.evaluate(() => String(getSelection()))).toBe("npm start");
});
