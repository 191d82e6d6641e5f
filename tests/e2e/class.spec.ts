// The page as a class gets it: over plain http, at a name that browsers do not trust.
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { CALM, INSTANT, startServer } from "../cli/riprova.ts";
import { CLASS_NAME, startRouter } from "./router.ts";

const test = base.extend<{ classUrl: string }>({
  launchOptions: ({ launchOptions }, use) => use({ ...launchOptions, args: [CLASS_NAME] }),

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async classUrl({}, use) {
    const server = await startServer([...CALM, ...INSTANT]);
    const router = await startRouter(server.url);
    await use(router.url);
    router.stop();
    server.stop();
  },
});

test.skip(process.platform !== "linux", "only Linux answers on all of 127.0.0.0/8");

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

/** Presses every Copy button in `scope`, and checks it by pasting into a field of its own. */
async function expectCopies(scope: Locator, count: number) {
  const page = scope.page();
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  const fields = scope.locator(":is(input, textarea)[readonly]");
  await expect(fields).toHaveCount(count);
  for (const field of await fields.all()) {
    await scope.getByRole("button", { name: "Copy", exact: true }).first().click();
    const target = await scope.evaluateHandle((parent) =>
      parent.appendChild(document.createElement("textarea")),
    );
    await target.press("Control+V");
    await expect.poll(() => target.inputValue()).toBe(await field.inputValue());
    await target.evaluate((element) => element.remove());
  }
  await expect(scope.getByRole("button", { name: "Copied" })).toHaveCount(count);
}

test("Copy copies", async ({ page, classUrl }) => {
  await page.goto(`${classUrl}#/live`);
  await expectCopies(page.locator("main"), 2);
  await page.goto(`${classUrl}#/payments`);
  await press(page, "Share");
  await expectCopies(page.getByRole("dialog"), 2);
});

test("learners behind one address each get their own verdict", async ({ browser, classUrl }) => {
  const [ada, bob] = [await browser.newPage(), await browser.newPage()];
  const verdict = (page: Page) => page.locator("[data-verdict]");
  for (const page of [ada, bob]) await page.goto(`${classUrl}#/live?lang=en`);
  const command = await ada.getByLabel("Command").inputValue();
  expect(command).toMatch(/api\/payments\?learner=\w+"/);
  await ada.reload();
  await expect(ada.getByLabel("Command")).toHaveValue(command);

  await press(ada, "Pay");
  await press(bob, "No key");
  await press(bob, "Pay");
  await expect(verdict(bob)).toHaveAttribute("data-verdict", "no-key");
  await expect(verdict(ada)).toHaveAttribute("data-verdict", "untested");
  await press(ada, "Whole class");
  await expect(verdict(ada)).toHaveAttribute("data-verdict", "no-key");
  await press(bob, "Start over");
  await expect(verdict(bob)).toHaveAttribute("data-verdict", "nothing-yet");
  await expect(verdict(ada)).toHaveAttribute("data-verdict", "untested");
  await Promise.all([ada.close(), bob.close()]);
});
