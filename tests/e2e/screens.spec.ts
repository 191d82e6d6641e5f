// What must hold on every screen, found by following the page's own links.
import { expect } from "@playwright/test";
import { expectAccessible, test, visit } from "./page";

const hrefs = (page, selector) =>
  page.locator(selector).evaluateAll((links) => links.map((link) => link.getAttribute("href")));

/** `course.spec.ts` plays the levels. */
const COURSE_PAGES = ["#/checklist", "#/at-work?chapter=server", "#/course?step=write-handler"];

async function everyScreen(page) {
  await visit(page, "#/");
  const screens = new Set([
    "#/teach",
    "#/hand-in",
    "#/marks",
    "#/room",
    "#/join",
    "#/worksheet",
    "#/answers",
    "#/course?step=finish",
    "#/nowhere",
  ]);
  await visit(page, "#/labs");
  for (const section of await hrefs(page, ".header nav a, main a")) {
    await visit(page, section);
    const tabs = await hrefs(page, ".tabs a");
    for (const link of tabs.length > 0 ? tabs : [section]) screens.add(link);
  }
  for (const link of COURSE_PAGES) screens.add(link);
  return [...screens];
}

const overflow = (page) =>
  page.evaluate(() => {
    const [root, main] = [document.documentElement, document.querySelector("main")];
    return {
      sideways: root.scrollWidth > innerWidth || main.scrollWidth > main.clientWidth,
      down: root.scrollHeight > innerHeight || main.scrollHeight > main.clientHeight,
    };
  });

/** Without code, where `undefined` and `NaN` are taught on purpose. */
const prose = (page) =>
  page.locator("main").evaluate((main) => {
    const copy = main.cloneNode(true);
    for (const code of copy.querySelectorAll("code, .code-editor")) code.remove();
    return copy.textContent;
  });

// Half of 1280 × 720 is what a zoom of 200% leaves.
const SETUPS = [
  { width: 1280, height: 720, colorScheme: "light", locale: "it" },
  { width: 1280, height: 720, colorScheme: "dark", locale: "en" },
  { width: 640, height: 360, colorScheme: "light", locale: "en" },
  { width: 360, height: 740, colorScheme: "dark", locale: "it" },
];

for (const { width, height, colorScheme, locale } of SETUPS) {
  test.describe(`${width} px, ${colorScheme}, ${locale}`, () => {
    test.use({
      viewport: { width, height },
      colorScheme,
      locale,
      contextOptions: { reducedMotion: "reduce" },
    });

    test("every screen fits, is whole, and satisfies axe", async ({ page }) => {
      test.slow();
      const screens = await everyScreen(page);
      expect(screens.length).toBeGreaterThan(40);
      for (const screen of screens) {
        await visit(page, screen);
        const isDocument = /teach|worksheet|answers|finish|checklist|^#\/(\?|$)/.test(screen);
        const { sideways, down } = await overflow(page);
        expect.soft(sideways, `${screen} scrolls sideways`).toBe(false);
        if (width === 1280 && !isDocument) expect.soft(down, `${screen} scrolls down`).toBe(false);
        expect.soft(await prose(page), screen).not.toMatch(/undefined|NaN|\[\w+:/);
        await expectAccessible(page);
      }
    });

    test("the dialogs satisfy axe", async ({ page }) => {
      const openers = [
        ["#/payments", ".bar-actions button >> nth=1"],
        ["#/payments", ".bar-actions button >> nth=2"],
        ["#/payments", ".ledger button >> nth=0"],
        ["#/payments?view=story", ".fault-target >> nth=0"],
        ["#/", "text=Glossar"],
      ];
      for (const [screen, opener] of openers) {
        await visit(page, screen);
        await page.locator(opener).click();
        await expectAccessible(page);
      }
    });
  });
}
