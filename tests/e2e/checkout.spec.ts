import { expect } from "@playwright/test";
import { open, test, value } from "./page";

const HARMS = ["paidNoOrder", "doubleCharged", "duplicateOrders", "missingEmails"];
const caption = (page) => page.locator(".caption");

test("the sequential shop does every harm, the outbox none, and the list of outcomes agrees", async ({
  page,
}) => {
  await open(page, "#/checkout?t=end&lang=en");
  for (const harm of HARMS) {
    expect(await value(page, "a", harm)).toBeGreaterThan(0);
    expect(await value(page, "b", harm)).toBe(0);
  }
  const stranded = await value(page, "a", "paidNoOrder");
  await expect(
    page.locator("[data-side=a] option", { hasText: /[1-9] charges?, 0 orders/ }),
  ).toHaveCount(stranded);
  await expect(caption(page)).toContainText(`${stranded} paid with no order`);
});

test("each caption names its own cause, also at the extremes", async ({ page }) => {
  const causes = {
    "preset=textbook": /a crash before the push/,
    "preset=redelivery": /takes a repeated message for a new one/,
    "preset=mail-down": /never emailed: with no DLQ.*B:.*the DLQ stepped in/,
    "preset=email-twice": /A:.*email more than once\. B:.*crashes\.$/,
    "design=outbox&a.recovery=off": /nobody takes up the saved intent/,
    "design=outbox&a.forward-key=off": /the bank never sees the key/,
    "crash=0": /^Both sides: every payment has one order and its email\.$/,
    "crash=1": /A: nobody got as far as paying\. B: every payment/,
  };
  for (const [query, cause] of Object.entries(causes)) {
    await open(page, `#/checkout?t=end&lang=en&${query}`);
    await expect(caption(page)).toHaveText(cause);
  }
});

test("a click on a bag opens that checkout's story", async ({ page }) => {
  await open(
    page,
    "#/checkout?t=end&lang=en&customers=1&faults=walk-away.after-charge.1.1&crash=0",
  );
  const canvas = page.locator("[data-side=a] canvas");
  const { width, height } = await canvas.boundingBox();
  await canvas.click({ position: { x: width * 0.29, y: height - 25 } });
  await expect(page.getByRole("dialog")).toContainText("1 charge, 0 orders");
  await expect(page.getByRole("dialog")).toContainText("walks away");
});

test("the fault that loses the textbook recipe's order is mended by the outbox", async ({
  page,
}) => {
  await open(
    page,
    "#/checkout?preset=textbook&view=story&faults=walk-away.after-charge.1.1&t=end&lang=en",
  );
  await expect(
    page.locator("[data-side=a] [data-violation=payment-ends-with-order]"),
  ).toBeVisible();
  await expect(page.locator("[data-side=b] [data-violation]")).toHaveCount(0);
  await expect(page.locator("[data-side=b]")).toContainText("recovery takes over");
});

test("all six lanes are in view on a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page, "#/checkout?view=story&t=end");
  const diagram = page.locator("[data-side=b] .sequence > .scroll");
  await expect(diagram.locator(".lane-names span")).toHaveCount(6);
  expect(await diagram.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
});
