// The header, the labs' cards, and the ways from one lab or tab to another.
import { expect } from "@playwright/test";
import { expectAccessible, open, settled, test } from "./page";

const link = (page, name) => page.getByRole("link", { name });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const go = (page, hash) => page.evaluate((to) => location.assign(to), hash);

test.use({ contextOptions: { reducedMotion: "reduce" } });

test("the header marks the entry that a screen belongs under", async ({ page }) => {
  await open(page, "#/?lang=en");
  await expect(page.locator(".header nav a")).toHaveText(["Learn", "Labs", "Code", "Teach"]);
  for (const [screen, entry] of [
    ["labs", "Labs"],
    ["course", "Learn"],
    ["payments", "Labs"],
    ["worksheet", "Teach"],
    ["live", "Code"],
    ["answers", "Teach"],
    ["signature", "Labs"],
    ["teach", "Teach"],
    ["", "Learn"],
  ]) {
    await go(page, `#/${screen}?lang=en`);
    await expect(page.locator(".header nav [aria-current]"), screen).toHaveText(entry);
  }
  for (const entry of ["Labs", "Code"]) {
    await page.locator(".header").getByRole("link", { name: entry }).click();
    await link(page, "Try a real server").click();
    await expect(page).toHaveURL(/#\/live/);
  }
});

test("each card opens its lab on the same question, with at most four tabs", async ({ page }) => {
  await open(page, "#/labs?lang=en");
  const cards = page.locator(".lab-card");
  await expect(cards).toHaveCount(6);
  for (const card of await cards.all()) {
    await expect(card.locator(".lab-picture > *").first()).toBeAttached();
    const question = await card.locator("p").innerText();
    await card.click();
    await expect(page.locator("h1")).toHaveText(question);
    expect(await page.locator(".tabs a:visible").count()).toBeLessThanOrEqual(4);
    await link(page, "All labs").click();
  }
});

test("the menus work by keyboard, and name the tab that is open", async ({ page }) => {
  await open(page, "#/herd?clients=50&lang=en");
  const more = button(page, "More views");
  await more.press("Enter");
  await page.keyboard.press("Tab");
  await expect(link(page, /^Run 100 seeds/)).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(more).toBeFocused();
  await expect(more).toHaveAttribute("aria-expanded", "false");

  await more.press("Space");
  await page.keyboard.press("Shift+Tab");
  await expect(more).toHaveAttribute("aria-expanded", "false");

  await more.press("Enter");
  await link(page, /^Run 100 seeds/).press("Enter");
  await expect(page).toHaveURL(/clients=50.*view=seeds/);
  await expect(button(page, "Run 100 seeds")).toBeFocused();
  await expect(button(page, "Run 100 seeds")).toHaveAttribute("aria-current", "true");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true });

  test("the header is one row, with targets that a finger can hit", async ({ page }) => {
    await open(page, "#/labs");
    for (const language of ["Italiano", "English"]) {
      await page.getByRole("button", { name: language }).tap();
      expect((await page.locator(".header").boundingBox()).height).toBeLessThanOrEqual(46);
      const targets = await page.locator(".header :is(a, button):visible").all();
      expect(targets).toHaveLength(8);
      for (const target of targets) {
        const { x, width, height } = await target.boundingBox();
        expect(Math.min(width, height)).toBeGreaterThanOrEqual(24);
        expect(x + width).toBeLessThanOrEqual(360);
      }
    }
  });

  test("the menus lead across to another lab and into its expert tab", async ({ page }) => {
    await open(page, "#/labs?lang=en");
    await link(page, /^Checkout/).tap();
    await expect(page.locator(".header")).toBeInViewport({ ratio: 1 });
    await button(page, "Checkout").tap();
    await link(page, /^Webhooks/).tap();
    await settled(page);
    await button(page, "More views").tap();
    await expect(link(page, /^Signature bench/)).toBeInViewport({ ratio: 1 });
    await page.touchscreen.tap(320, 72);
    await expect(link(page, /^Signature bench/)).toBeHidden();
    await button(page, "More views").tap();
    await link(page, /^Signature bench/).tap();
    await expect(button(page, "Signature bench")).toBeVisible();
    await expect(button(page, "Webhooks")).toBeVisible();
  });
});
