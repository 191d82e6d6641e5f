import { expect } from "@playwright/test";
import { figure, open, test, value } from "./page";

const HARMS = ["paidNoOrder", "doubleCharged", "duplicateOrders", "missingEmails"];
const verdict = (page, side) => page.locator(`[data-verdict=${side}]`);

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
  await expect(verdict(page, "a")).toContainText(`${stranded} paid with no order`);
  let customers = 0;
  for (const ending of ["finished", "unpaid", "paidNoOrder", "missingEmails"])
    customers += await value(page, "a", ending);
  expect(customers).toBe(40);
});

test("each verdict names its own cause, also at the extremes", async ({ page }) => {
  const verdicts = {
    "preset=textbook": [/no order: a crash after the charge/, /despite \d+ crashes/],
    "preset=mail-down": [/never emailed: with no DLQ/, /the DLQ stepped in/],
    "preset=email-twice": [/extra emails: a crash just after sending/, /^BEvery payment/],
    "design=outbox&a.recovery=off&b.forward-key=off": [/the saved intent/, /never sees the key/],
    "crash=0": [/no fault tested the design/, /no fault tested the design/],
    "crash=1": [/^A40 never paid(?!.*one order and its email)/, /Every payment/],
  };
  for (const [query, [a, b]] of Object.entries(verdicts)) {
    await open(page, `#/checkout?t=end&lang=en&${query}`);
    await expect(verdict(page, "a")).toHaveText(a);
    await expect(verdict(page, "b")).toHaveText(b);
  }
});

test("extra orders are blamed on the consumer, and their fix ends them alone", async ({ page }) => {
  await open(page, "#/checkout?preset=redelivery&recovery=off&t=end&lang=en");
  const finding = verdict(page, "a").locator("[data-harm=duplicateOrders]");
  await expect(finding).toContainText("13 with extra orders: the consumer");
  await finding.locator("[data-fix]").click();
  await expect(figure(page, "a", "duplicateOrders")).toHaveAttribute("data-value", "0");
  expect(await value(page, "a", "paidNoOrder")).toBeGreaterThan(0);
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

test("the tiles are one row, or a row of endings over a row of repeats", async ({ page }) => {
  for (const [link, width, rows] of [
    ["checkout?lang=it", 1280, [7]],
    ["checkout?lang=it", 360, [4, 3]],
  ]) {
    await page.setViewportSize({ width, height: 720 });
    await open(page, `#/${link}`);
    const feet = await page
      .locator("[data-side=a] .figure")
      .evaluateAll((all) => all.map((tile) => Math.round(tile.getBoundingClientRect().bottom)));
    const inEachRow = [...new Set(feet)].map((row) => feet.filter((foot) => foot === row).length);
    expect(inEachRow, `${link} at ${width}`).toEqual(rows);
  }
});

test("the opening verdicts fit without scrolling", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  for (const language of ["en", "it"]) {
    await open(page, `#/checkout?t=end&lang=${language}`);
    const hidden = (section) => section.scrollHeight - section.clientHeight;
    expect(await page.locator("[data-verdict=a]").evaluate(hidden)).toBe(0);
  }
});
