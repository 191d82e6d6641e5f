import { expect } from "@playwright/test";
import Stripe from "stripe";
import { expectAccessible, open, settled, test, value } from "./page";

const button = (page, name) => page.getByRole("button", { name, exact: true });

test("the tiles, the sieves and the figures tell one story", async ({ page }) => {
  await open(page, "#/webhook?t=end&lang=en");
  const tiles = (side, standing) => page.locator(`[data-side=${side}] [data-standing=${standing}]`);
  await expect(tiles("b", "right")).toHaveCount(24);
  await expect(tiles("a", "harmed")).toHaveCount(24 - (await value(page, "a", "ordersRight")));
  expect(await value(page, "a", "appliedForged")).toBeGreaterThan(0);
  expect(await value(page, "b", "badSignature")).toBe(await value(page, "a", "appliedForged"));
  await expectAccessible(page);

  await page
    .locator("[data-side=a]")
    .getByRole("button", { name: /forged/ })
    .first()
    .click();
  await expect(page.getByRole("dialog").locator(".culprit").last()).toContainText(
    "applies “refunded”",
  );
});

test("each defence switches off alone and lets its own harm in", async ({ page }) => {
  const harms = {
    "Right signature": "appliedForged",
    "Recent timestamp": "appliedReplay",
    "New event id": "appliedTwice",
    "Store, then 2xx": "lost",
    "Not stale": "wentBack",
  };
  await open(page, "#/webhook?preset=early-2xx&answer=after-storing&t=end&lang=en");
  await expect(page.locator("[data-verdict=a]")).toContainText("Every order is right, despite");
  for (const [name, harm] of Object.entries(harms)) {
    const sieve = page.locator("[data-side=a]").getByRole("switch", { name });
    await sieve.press("Space");
    await expect.poll(() => value(page, "a", harm)).toBeGreaterThan(0);
    expect(await value(page, "b", harm)).toBe(0);
    await expect(page.locator("[data-side=a] .broken")).toBeVisible();
    await sieve.press("Space");
    await expect.poll(() => value(page, "a", "ordersRight")).toBe(24);
  }
});

test("the caption follows the run to its extremes", async ({ page }) => {
  const quiet = "lose-request=0&lose-response=0&duplicate=0&late=0&tamper=0&replay=0";
  const captions = {
    [`preset=forgery&${quiet}`]: "nothing put the receiver to the test",
    "lose-request=1&tamper=0&replay=0": "72 events given up on: the provider ran out",
    "preset=parsed-body": "parsed JSON no longer matches its signature",
    "preset=early-2xx&crash=1&lose-request=0&lose-response=0":
      "72 acknowledged events never applied: a crash",
    "preset=slow-handler": "answers only after its work",
    "preset=forgery": "4 acknowledged events never applied: a forged refund",
    "preset=naive": "9 steps back",
  };
  for (const [query, caption] of Object.entries(captions)) {
    await open(page, `#/webhook?${query}&t=end&lang=en`);
    await expect(page.locator(".caption")).toContainText(caption);
  }
});

test("a defence that is off and untested is not green, and offers its fault", async ({ page }) => {
  await open(page, "#/webhook?b.answer=before-storing&t=end&lang=en");
  await expect(page.locator("[data-verdict=b] [data-tone=good]")).toHaveCount(0);
  await page.locator("[data-verdict=b] [data-weakness=no-event-lost] a").click();
  await settled(page);
  await button(page, "Skip to the end").click();
  await expect.poll(() => value(page, "a", "lost")).toBe(1);
});

test("the fixes, one after another, make every order right", async ({ page }) => {
  await open(page, "#/webhook?t=end&lang=en");
  for (const harm of ["appliedTwice", "wentBack", "appliedForged"]) {
    await page.locator(`[data-verdict=a] [data-harm=${harm}] [data-fix]`).click();
    await expect(page.locator(`[data-verdict=a] [data-harm=${harm}]`)).toHaveCount(0);
  }
  await expect.poll(() => value(page, "a", "ordersRight")).toBe(24);
});

test("a crash after an early 2xx loses the event on side a alone", async ({ page }) => {
  await open(page, "#/webhook?preset=early-2xx&view=story&faults=crash.before-store.1.2&t=end");
  await expect(page.locator("[data-side=a] [data-violation=no-event-lost]")).toBeVisible();
  await expect(page.locator("[data-side=b] [data-violation]")).toHaveCount(0);
});

test("the bench says why each experiment passes or fails", async ({ page }) => {
  await open(page, "#/signature?lang=en");
  const verdict = page.locator("[data-metric=valid]");
  await expect(verdict).toHaveAttribute("data-value", "1");
  await expectAccessible(page);
  for (const scheme of ["Stripe", "Standard Webhooks"]) {
    await button(page, scheme).click();
    const results = {
      "Change one character": "No signature matches",
      "Re-serialise the JSON": "The JSON was re-serialised",
      "Replay 10 minutes later": "genuine, but too old",
      "Two signatures": "Valid",
    };
    for (const [experiment, result] of Object.entries(results)) {
      await button(page, experiment).click();
      await expect(verdict).toContainText(result);
    }
    await expect(page.locator(".offered")).toHaveCount(2);
  }
  await button(page, "GitHub").click();
  await button(page, "Replay 10 minutes later").click();
  await expect(verdict).toContainText("a replay passes too");
});

test("a signature made just now is judged by the real clock, unless one is typed", async ({
  page,
}) => {
  const [payload, secret] = ['{"paid":true}', "whsec_fresh"];
  const now = new Date("2031-05-01T12:00:00Z");
  await page.clock.setFixedTime(now);
  await open(page, "#/signature?lang=en");
  const verdict = page.locator("[data-metric=valid]");
  const header = page.locator("[data-param=header] input");
  const example = await header.inputValue();
  await header.fill("v1,changed");
  await header.fill(example);
  await settled(page);
  await expect(verdict).toHaveAttribute("data-value", "1");

  await button(page, "Stripe").click();
  const timestamp = now.getTime() / 1000 - 2;
  await header.fill(Stripe.webhooks.generateTestHeaderString({ payload, secret, timestamp }));
  await page.getByLabel("Body, byte for byte").fill(payload);
  await page.getByLabel("Shared secret").fill(`"${secret}"`);
  await expect(verdict).toContainText("copied with its quotes");
  await page.getByLabel("Shared secret").fill(secret);
  await expect(verdict).toHaveAttribute("data-value", "1");

  await page.getByLabel("The receiver's clock").fill(String(timestamp + 301));
  await page.getByLabel("Shared secret").fill(`${secret} `);
  await settled(page);
  await expect(verdict).toHaveAttribute("data-reason", "too-old");
});

test("what is pasted stays text, and out of the address and storage", async ({ page }) => {
  await open(page, "#/signature?lang=en");
  await button(page, "GitHub").click();
  await page.getByLabel("Shared secret").fill("hunter2");
  await page.getByLabel("Body, byte for byte").fill("<img src=x>hunter3");
  await button(page, "Sign as the provider").click();
  await settled(page);
  await expect(page.locator("[data-metric=valid]")).toHaveAttribute("data-value", "1");
  await expect(page.locator(".signed")).toHaveText("<img·src=x>hunter3");

  await page.getByRole("link", { name: "Break it" }).click();
  await expect(page.getByLabel("Shared secret")).toHaveCount(0);
  await page.goBack();
  const kept = await page.evaluate(() => {
    const links = [...document.links].map(({ href }) => href);
    return JSON.stringify([location.href, history.state, links, localStorage, sessionStorage]);
  });
  expect(kept).not.toContain("hunter");
  await expect(page.getByLabel("Shared secret")).not.toHaveValue("hunter2");
});

test("a pasted body keeps its CRLF, and a bad clock is named", async ({ page }) => {
  await open(page, "#/signature?lang=en");
  await page.getByLabel("Body, byte for byte").evaluate((body) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "a\r\nb");
    body.select();
    body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
  });
  await expect(page.locator(".signed")).toContainText("a\\r\\n");
  await page.getByLabel("The receiver's clock").fill("soon");
  await expect(page.getByRole("alert")).toContainText("(Unix seconds)” must be a whole number");
});
