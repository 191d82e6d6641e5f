import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { expectAccessible, open, test } from "./page";

const notice = (page) => page.locator(".unsaved");

async function write(page, code) {
  await page.getByRole("textbox", { name: /editor/i }).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(code);
}

async function downloaded(page) {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download pay.js" }).click();
  return readFile(await (await download).path(), "utf8");
}

test("with storage full, an edit is reported and offered as a file until it is saved", async ({
  page,
}) => {
  await open(page, "#/code?exercise=pay");
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {}
    }
  });
  await expect(notice(page)).toHaveCount(0);
  await write(page, "// «mine»");
  await expect(notice(page)).toContainText("full or blocked");
  expect(await downloaded(page)).toBe("// «mine»");
  await expectAccessible(page);

  await page.evaluate(() => localStorage.clear());
  await write(page, "// saved");
  await expect(notice(page)).toHaveCount(0);
});

test("what a newer version stored is never overwritten", async ({ page }) => {
  const newer = JSON.stringify({ version: 2, value: { files: ["// future"] } });
  await open(page, "#/code?exercise=pay");
  await page.evaluate((newer) => {
    localStorage.setItem("riprova.code.pay", newer);
    localStorage.setItem("riprova.theme", newer);
  }, newer);
  await page.reload();

  await page.getByRole("button", { name: "Dark theme" }).click();
  await page.getByRole("button", { name: "Dismiss" }).click();
  await expect(notice(page)).toHaveCount(0);
  await write(page, "// mine");
  await expect(notice(page)).toContainText("newer version");
  expect(await downloaded(page)).toBe("// mine");
  expect(await page.evaluate(() => Object.values(localStorage))).toEqual([newer, newer]);
});
