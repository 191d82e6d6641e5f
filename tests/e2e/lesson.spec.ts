import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { expectAccessible, figure, open, settled, test } from "./page";

const FULL = Object.values(JSON.parse(readFileSync("content/plans/full.json", "utf8")));
const MARKUP = "<img src=x onerror=alert(1)> **[bad:x]**";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const titles = (page) => page.locator(".step-title > :first-child");
const named = (page, name) => new URLSearchParams(page.url().split("?")[1]).get(name);
const place = (page) => page.locator(".lesson-bar select");

async function click(page, key) {
  await page.keyboard.press(key);
  await settled(page);
}

test.use({ reducedMotion: "reduce", viewport: { width: 1280, height: 720 } });

test("the clicker alone goes through the long plan and back, on one seed", async ({ page }) => {
  await open(page, "#/lesson?plan=full&seed=7&lang=en");
  await button(page, "Present").click();
  const walk = async (key, isThere) => {
    const seen = new Set();
    for (let presses = 0; !isThere(); presses++) {
      expect(presses, page.url()).toBeLessThan(300);
      await click(page, key);
      expect(named(page, "seed"), page.url()).toBe("7");
      seen.add(
        await place(page).evaluate(
          (list) => !document.querySelector(".notice") && list.selectedIndex,
        ),
      );
    }
    return [...seen];
  };
  const all = [...FULL.keys()];
  await click(page, "PageUp");
  await expect(page).toHaveURL(/#\/\?.*slide=1/);
  expect(await walk("PageDown", () => page.url().includes("#/teach"))).toEqual(all.slice(1));
  expect(await walk("PageUp", () => named(page, "slide") === "1")).toEqual(all.toReversed());
});

test("a lesson survives a reload and a detour, and the notes window drives it", async ({
  page,
}) => {
  await open(page, "#/lesson?plan=full&seed=7&lang=en");
  await button(page, "Present").click();
  const opening = page.waitForEvent("popup");
  await button(page, "Notes").click();
  const notes = await opening;
  await place(page).selectOption(String(FULL.findIndex(({ link }) => link.includes("payments"))));
  await expect(notes.locator(".note")).toContainText("will pay twice");
  await expect(notes.locator("[data-next]")).toContainText("Twice is once");
  await expect(notes.getByRole("timer")).toHaveText(/^\d+:\d\d$/);
  await expectAccessible(notes);

  await page.reload();
  await settled(page);
  await expect(page.locator("html")).toHaveAttribute("data-presenting");
  await expect(page.locator(".now")).toHaveText(/^0\.0+\ss$/);
  await notes.keyboard.press("PageDown");
  await expect(figure(page, "b", "confirmed")).toHaveAttribute("data-value", /^\d{2,}$/);
  await notes.keyboard.press("ArrowRight");
  await expect(notes.locator("h1")).toContainText("Twice is once");

  await page.evaluate(() => location.assign("#/labs"));
  await click(page, "PageUp");
  await expect(page).toHaveURL(/step=same-effect&seed=7/);
  await expect.poll(() => page.evaluate(() => document.fullscreenElement !== null)).toBe(true);
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-presenting");
  await button(page, "End the lesson").click();
  await expect(notes.locator("h1")).toContainText("Present a lesson");
});

test("a step that names a round has only that one", async ({ page }) => {
  await open(page, "#/lesson?plan=short&lang=en");
  await button(page, "Present").click();
  await place(page).selectOption("2");
  await click(page, "PageUp");
  await expect(page).toHaveURL(/step=lost-response&round=twice/);
  await page.getByRole("link", { name: "Skip" }).click();
  await expect(page).toHaveURL(/step=new-key/);
});

test("without a lesson, both ends of the course keep the place and the seed", async ({ page }) => {
  await open(page, "#/course?seed=7&lang=en");
  await button(page, "Presenter mode").click();
  for (const key of ["PageUp", "PageDown"]) await click(page, key);
  await expect(page).toHaveURL(/step=lost-response&seed=7/);
  await page.evaluate(() => location.assign("#/course?step=finish&seed=7"));
  await expect(page.locator(".recap")).toBeVisible();
  await click(page, "PageUp");
  await expect(page).toHaveURL(/at-work\?chapter=checkout&seed=7/);
});

test("presenting shrinks no picture at 1280×720", async ({ page }) => {
  await open(page, "#/labs");
  const labs = ["herd", "queue", "checkout"];
  const sizes = () =>
    page.locator("[data-side=a] .picture, .level-scene").evaluateAll(async (all) => {
      for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
      return all.map((picture) => picture.getBoundingClientRect().height);
    });
  for (const screen of [...labs.map((lab) => `${lab}?t=end`), "course?step=jitter"]) {
    for (const lang of ["en", "it"]) {
      await page.evaluate((hash) => location.assign(hash), `#/${screen}&lang=${lang}`);
      await expect(page.locator("html")).toHaveAttribute("lang", lang);
      await settled(page);
      // Without a gesture, so that the window keeps its size.
      const toggle = () => page.locator(".header-extras > :last-child").dispatchEvent("click");
      const plain = await sizes();
      await toggle();
      const presented = await sizes();
      await toggle();
      expect(plain.length, screen).toBeGreaterThan(0);
      for (const [index, height] of plain.entries())
        expect.soft(presented[index], `${screen} ${lang}`).toBeGreaterThanOrEqual(height);
    }
  }
});

test("a plan is trimmed and reordered, and kept as a file and a link", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await open(page, "#/lesson?plan=short&lang=en");
  await button(page, "Edit a copy").click();
  await expect(page.getByLabel("Title")).toBeVisible();
  const before = await titles(page).allTextContents();
  expect(before.join()).not.toContain("#/");
  await button(page, `Remove: ${before[0]}`).click();
  await button(page, "Undo").click();
  await expect(titles(page)).toHaveText(before);
  await button(page, `Remove: ${before[0]}`).click();
  await button(page, `Move down: ${before[1]}`).press("Enter");
  await expect(titles(page).nth(1)).toHaveText(before[1]);
  await page.keyboard.press("Enter");
  await page.getByLabel("Title").fill(MARKUP);
  await page.getByLabel(`Notes: ${before[2]}`).fill(MARKUP);
  for (const link of [
    "https://example.org/#/nowhere",
    " https://example.org/#/code?exercise=pay&lang=it. ",
  ]) {
    await page.getByLabel("Or paste").fill(link);
    await button(page, "Add link").click();
    await expect(page.getByRole("alert")).toHaveCount(link.includes("nowhere") ? 1 : 0);
  }
  const after = [before[2], before[3], before[1], ...before.slice(4), /Code/];
  await page.reload();
  await expect(titles(page)).toHaveText(after);
  await expectAccessible(page);

  const saving = page.waitForEvent("download");
  await button(page, "Save as a file").click();
  const saved = readFileSync(await (await saving).path(), "utf8");
  await button(page, "Get a link").click();
  const { hash } = new URL(await page.getByRole("dialog").locator("input").first().inputValue());
  const expectShown = async () => {
    await expect(page.locator("h1")).toHaveText(MARKUP);
    await expect(page.locator("p.note").first()).toHaveText(MARKUP);
    await expect(titles(page)).toHaveText(after);
  };
  await page.evaluate((hash) => location.assign(hash), hash);
  await expectShown();
  await page.evaluate((hash) => location.assign(hash), hash.replace(/.{9}&lang/, "&lang"));
  await expect(page.getByRole("alert")).toContainText("cut short");

  await page.getByRole("link", { name: "Your lesson" }).click();
  const choose = (json) =>
    page
      .getByLabel("Open a file")
      .setInputFiles({ name: "a.json", mimeType: "application/json", buffer: Buffer.from(json) });
  await choose(saved.replace("#/course?step=exercise", "javascript:alert(1)"));
  await expect(page.getByRole("alert")).toContainText("Step 2 is damaged");
  await choose(saved);
  await expectShown();
});

test("a lab run becomes a question, which tells nothing until it is answered", async ({ page }) => {
  await open(page, "#/herd?seed=4&t=end&lang=en");
  const served = await figure(page, "a", "served").getAttribute("data-value");
  await button(page, "Share").click();
  await page.getByRole("link", { name: "Make this a question" }).click();
  await page.getByLabel("Your question").fill(MARKUP);
  await page.getByLabel("The class says").selectOption("goal");
  await page.getByLabel("served", { exact: true }).fill("201");
  await expect(page.getByRole("alert")).toContainText("No option meets");
  await expect(button(page, "Add to your lesson")).toBeDisabled();
  await page.getByLabel("The class says").selectOption("estimate");
  await expect(page.locator("[data-answer]")).toHaveCount(1);
  await expectAccessible(page);
  await button(page, "Add to your lesson").click();
  await expect(titles(page)).toHaveText([MARKUP]);

  await button(page, "Present").click();
  await expect(page.locator("h1")).toHaveText(MARKUP);
  await settled(page);
  const told = page.locator(
    "[data-answer], [data-value], .broken, .chart .area[data-tone]:visible",
  );
  await expect(page.locator("[data-side]")).toHaveCount(2);
  await expect(told).toHaveCount(0);
  await expectAccessible(page);
  await click(page, "PageDown");
  await expect(figure(page, "a", "served")).toHaveAttribute("data-value", served);
  const [from, to = Infinity] = (await page.locator("[data-answer]").textContent())
    .match(/\d+/g)
    .map(Number);
  expect(from <= served && served <= to).toBe(true);
  await click(page, "PageUp");
  await expect(told).toHaveCount(0);
});
