import { expect } from "@playwright/test";
import { withFirefox } from "./firefox";
import { open, settled, test } from "./page";

const FINISHED = { en: "You have finished the course", it: "Hai finito il corso" };
const REVEALED = "[data-revealed=true] [data-right]";

test("the home page shows a payment go wrong, and then go right with a key", async ({ page }) => {
  await open(page, "#/");
  await expect(page.locator(".hero-moral")).toContainText(
    "The order was €96, and the bank took €192",
  );
  await page.getByRole("button", { name: "With a key" }).click();
  await expect(page.locator(".hero-moral")).toContainText("the bank took €96");
});

test("a step opens paused, runs on a prediction, and lights the line that is running", async ({
  page,
}) => {
  await open(page, "#/course?step=lost-response");
  await expect(page.locator(".now")).toHaveText("0.00 s");
  await expect(page.locator(".explanation")).toBeEmpty();
  // A line is lit for a moment only, which polling could miss.
  await page.locator("[data-side=a] .code-panel").evaluate((panel) => {
    window.lit = [];
    const note = () => window.lit.push(panel.querySelector("[aria-current]")?.textContent);
    new MutationObserver(note).observe(panel, { attributes: true, subtree: true });
  });
  await page.getByRole("button", { name: "Once" }).click();
  await expect.poll(() => page.evaluate(() => window.lit.join())).toMatch(/send.*sleep.*return/);
  await expect(page.locator(".explanation")).toContainText(
    "Not quite. Charges: 2 on side A, 1 on side B",
  );
});

test.describe("with less motion, so that each run opens finished", () => {
  test.use({ contextOptions: { reducedMotion: "reduce" } });

  for (const lang of ["en", "it"]) {
    test(`the whole course can be completed by keyboard, in ${lang}`, async ({ page }) => {
      await open(page, `#/?lang=${lang}`);
      await page.locator(".pitch .primary").press("Enter");
      let [steps, right] = [0, 0];
      while (!page.url().includes("finish")) {
        await settled(page);
        await page.locator("[data-revealed=false] .option").first().press("Enter");
        await expect(page.locator(REVEALED)).toHaveCount(1);
        await expect(page.locator("main")).not.toContainText(/undefined|NaN|\[\w+:/);
        steps += 1;
        right += await page.locator(`${REVEALED}[aria-pressed=true]`).count();
        const here = page.url();
        await page.locator("[rel=next]").press("Enter");
        await expect(page).not.toHaveURL(here);
      }
      await page.reload();
      await expect(page.locator("h1")).toHaveText(FINISHED[lang]);
      await expect(page.locator(`[data-done="${steps}"][data-right="${right}"]`)).toBeVisible();
    });
  }

  test("progress can be reset, and the reset undone", async ({ page }) => {
    await open(page, "#/course");
    await page.locator(".option").first().click();
    await expect(page.locator(REVEALED)).toBeVisible();
    await open(page, "#/");
    expect(await page.evaluate(() => JSON.parse(localStorage["riprova.course"]))).toEqual({
      version: 1,
      value: { "same-effect": false },
    });
    await page.getByRole("button", { name: "Reset my progress" }).click();
    await expect(page.locator(".pitch .primary")).toHaveText("Start the course");
    await page.getByRole("button", { name: "Undo the reset" }).click();
    await expect(page.locator(".pitch .primary")).toHaveAttribute("href", /safe-to-repeat/);
  });

  test("the course works where storage is blocked", async ({ page }) => {
    await page.addInitScript(() =>
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("blocked", "SecurityError");
        },
      }),
    );
    await open(page, "#/course");
    await page.locator(".option").first().click();
    await expect(page.locator(REVEALED)).toBeVisible();
    await page.getByRole("link", { name: "Riprova" }).click();
    await expect(page.locator(".pitch .primary")).toHaveText("Carry on");
  });
});

test("a presenter's clicker runs a step, reveals it only when asked, and moves on", async ({
  page,
}) => {
  await open(page, "#/course?step=jitter&seed=7");
  await page.getByRole("button", { name: "Presenter mode" }).click();
  await page.keyboard.press("PageDown");
  await page.keyboard.press("PageDown");
  await expect(page.getByRole("button", { name: "Reveal the answer" })).toBeVisible();
  await expect(page.locator("[data-right]")).toHaveCount(0);
  await page.keyboard.press("PageDown");
  await expect(page.locator(REVEALED)).toContainText("More than 180");
  await page.keyboard.press("PageDown");
  await expect(page).toHaveURL(/step=retry-4xx&seed=7/);
});

test("the answer key holds what the class sees with that seed, and the worksheet does not", async ({
  page,
}) => {
  await open(page, "#/payments?seed=7&t=end");
  const doubled = await page
    .locator("[data-side=a] [data-metric=doubleCharged]")
    .getAttribute("data-value");
  await open(page, "#/teach");
  await page.getByLabel("Seed").fill(" 7 ");
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "Answer key" }).click();
  await expect(page.locator("[data-step=keys]")).toContainText(`charged twice: A ${doubled}, B 0`);

  await open(page, "#/worksheet?seed=7&lang=it");
  await expect(page.locator("[data-step=keys]")).toContainText("addebitati più volte: A ______");
  await expect(page.locator("[data-right]")).toHaveCount(0);
});

for (const [lang, finished] of Object.entries(FINISHED)) {
  test(`the whole course can be completed in Firefox, in ${lang}`, () =>
    withFirefox(async (firefox) => {
      await firefox.goto(`#/course?lang=${lang}`);
      let next = "";
      while (!next.includes("finish")) {
        await firefox.attribute(
          "[data-revealed=false]:is([aria-busy=false], :has(.side)) .option",
          "class",
        );
        await firefox.click(".option");
        await firefox.evaluate(() => document.querySelectorAll(".transport button")[3]?.click());
        expect(await firefox.text(REVEALED)).not.toBe("");
        next = await firefox.attribute("[rel=next]", "href");
        await firefox.click("[rel=next]");
      }
      expect(await firefox.text(".finish h1")).toBe(finished);
    }));
}
