import { test as bare, expect } from "@playwright/test";
import { withFirefox } from "./firefox";
import { open, settled, test } from "./page";
import { withWebKit } from "./webkit";

const link = (code) => `#/code?${new URLSearchParams({ exercise: "pay", code })}`;
const editor = (page) => page.getByRole("textbox", { name: /editor/i });

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("the editor indents, closes brackets and undoes, and the keyboard can leave it", async ({
  page,
}) => {
  await open(page, "#/code");
  await editor(page).fill("if (a) {");
  await page.keyboard.type("\nb(");
  await expect(editor(page)).toHaveValue("if (a) {\n  b()");
  await expect(page.locator(".active-bracket")).toHaveText("()");
  await page.keyboard.type(");\n}");
  await expect(editor(page)).toHaveValue("if (a) {\n  b();\n}");
  await press(page, "ArrowUp", "End", "Backspace", "Shift+Tab", "Delete", "ControlOrMeta+a", "Tab");
  await expect(editor(page)).toHaveValue("  if (a) {\n  b()}");
  await press(page, "ControlOrMeta+/");
  await expect(page.locator(".code-editor .comment")).toHaveText(["// if (a) {", "// b()}"]);
  await press(page, "ControlOrMeta+z", "Escape", "Tab");
  await expect(editor(page)).not.toBeFocused();
  await expect(editor(page)).toHaveValue("  if (a) {\n  b()}");
  await press(page, "Shift+Tab", "Shift+Tab");
  await expect(editor(page)).toHaveValue("if (a) {\nb()}");
});

test("Ctrl+Enter runs the longest draft, and its faulty line comes into view until an edit", async ({
  page,
}) => {
  const code = `${"void Math.max(1, 2); // <b>padding</b>\n".repeat(1280)}const = 1;`;
  await open(page, "#/code?exercise=pay");
  await editor(page).evaluate((area, code) => {
    area.value = code;
    area.dispatchEvent(new InputEvent("input"));
  }, code);
  await editor(page).press("ControlOrMeta+Home");
  await press(page, "ControlOrMeta+Enter");
  await expect(page.locator(".faulty-line")).toHaveText("const = 1;");
  await expect(page.locator(".faulty-line")).toBeInViewport();
  await settled(page);
  await expect(editor(page)).toHaveValue(code);
  await press(page, "x");
  await expect(page.locator(".faulty-line")).toHaveCount(0);
});

test("what is typed lies exactly over what is drawn, wrapped or not", async ({ page }) => {
  await open(page, link(`/* ${"wrap me ".repeat(30)}*/\r\n\tpay("${"é".repeat(150)}");\r\n`));
  for (const width of [1280, 360]) {
    await page.setViewportSize({ width, height: 720 });
    await expect(page.locator(width < 480 ? ".pce-nowrap" : ".pce-wrap")).toBeVisible();
    const hidden = await editor(page).evaluate((area) => [
      area.scrollWidth - area.clientWidth,
      area.scrollHeight - area.clientHeight,
    ]);
    expect(hidden).toEqual([0, 0]);
  }
});

// The editor inserts text by another route in each engine.
for (const [name, withBrowser] of Object.entries({ Firefox: withFirefox, WebKit: withWebKit })) {
  bare(`in ${name}, typing indents and closes brackets, and the draft is kept`, async () => {
    bare.skip(name === "WebKit" && process.platform !== "linux", "WebKitGTK runs only on Linux");
    const [BACKSPACE, ENTER] = ["\uE003", "\uE006"];
    await withBrowser(async (browser) => {
      await browser.goto("#/code?exercise=pay");
      await browser.type(".code-editor textarea", `if (a) {${ENTER}typo${BACKSPACE}ed("<&`);
      await browser.goto("#/code?exercise=pay");
      await browser.text(".code-editor");
      expect(await browser.evaluate(() => document.querySelector("textarea").value)).toContain(
        'if (a) {\n  typed("<&")\n}',
      );
    });
  });
}
