import { expect } from "@playwright/test";
import { figure, open, settled, test, value } from "./page";

const caption = (page) => page.locator(".caption");

test("without a key customers pay twice, and the ledger and caption say by how much", async ({
  page,
}) => {
  await open(page, "#/payments?t=end&lang=en");
  const doubled = await value(page, "a", "doubleCharged");
  expect(doubled).toBeGreaterThan(5);
  expect(await value(page, "b", "doubleCharged")).toBe(0);
  expect(await value(page, "a", "attempts")).toBe(await value(page, "b", "attempts"));
  await expect(page.locator("[data-side=a] [data-standing=double-charged]")).toHaveCount(doubled);

  const excess =
    (await value(page, "a", "chargedCents")) - (await value(page, "a", "believedCents"));
  await expect(caption(page)).toContainText(`${doubled} orders charged more than once`);
  await expect(page.locator("[data-side=a] .ledger-gap")).toContainText(
    `+€${(excess / 100).toLocaleString("en")} in repeats`,
  );
});

test("each preset's caption names its own cause", async ({ page }) => {
  const causes = {
    "preset=new-key": "the retry brought a new key",
    "preset=race": "before its result was saved",
    "preset=other-amount": "confirmed but never charged",
    "preset=expired-key": "the key had already expired",
    "key=stable&a.store=none": "the server ignores the key",
    "key=stable&crash=0.3&a.forward-key=off": "the lease lapsed",
    "lose-response=0": "the design was not tested",
    "lose-response=1&key=stable": "100 orders charged but never confirmed",
    "key=stable&crash=0.2&a.lease-ms=0&attempts=100": "a crash left the key claimed for ever",
    "lose-request=1": "100 orders not paid",
  };
  for (const [query, cause] of Object.entries(causes)) {
    await open(page, `#/payments?t=end&lang=en&${query}`);
    await expect(caption(page)).toContainText(cause);
  }
});

test("a fix applies to its own side, ends the harm and keeps the keyboard", async ({ page }) => {
  await open(page, "#/payments?t=end&lang=en&key=none&store=lookup&charge-max-ms=2000");
  const before = await value(page, "b", "doubleCharged");
  await page.locator("[data-verdict=a] [data-harm=doubleCharged] [data-fix]").press("Enter");
  await expect(figure(page, "a", "doubleCharged")).toHaveAttribute("data-value", "0");
  expect(await value(page, "b", "doubleCharged")).toBe(before);
  await expect(page.locator("[data-verdict=a]")).toBeFocused();
  await expect(page.locator("[data-side=a] .broken")).toHaveCount(0);
  await expect(page.locator("[data-side=b] .broken")).toHaveCount(1);
});

test("the figures account for every order, and the ledger for every euro", async ({ page }) => {
  await open(page, "#/payments?attempts=2&t=end&lang=en");
  const ends = ["confirmed", "chargedUnconfirmed", "unpaid"].map((end) => value(page, "a", end));
  expect((await Promise.all(ends)).reduce((sum, count) => sum + count)).toBe(100);
  await expect(page.locator("[data-side=a] .ledger-gap")).toHaveText(
    "Difference of €1,276: +€900 in repeats, +€376 unconfirmed",
  );
});

test("nothing is green when nobody paid, nor broken when nothing breaks it", async ({ page }) => {
  await open(page, "#/payments?lose-request=1&t=end");
  await expect(page.locator("[data-verdict] [data-tone=good]")).toHaveCount(0);
  await open(page, "#/payments?key=stable&store=lookup&forward-key=on&t=end");
  await expect(page.locator(".broken")).toHaveCount(0);
});

test("a mistake that luck hid leads to the fault that shows it", async ({ page }) => {
  await open(page, "#/payments?preset=expired-key&t=end&lang=en");
  await page.locator("[data-verdict=b] [data-weakness=charged-at-most-once] a").click();
  await expect(page).toHaveURL(/lang=en/);
  await settled(page);
  await page.getByRole("button", { name: "Skip to the end" }).click();
  await expect(page.locator("[data-side=a] [data-violation=charged-at-most-once]")).toBeVisible();
});

test("nothing is said to have held beside a harm", async ({ page }) => {
  await open(page, "#/payments?key=stable&crash=0.2&a.lease-ms=0&attempts=100&t=end&lang=en");
  const verdict = page.locator("[data-verdict=a]");
  await expect(verdict.locator("[data-cause=key-stuck] [data-fix]")).toHaveText(
    "Fix: Lease → 3,000 ms",
  );
  await expect(verdict).toContainText("One fault can break “An answer in the end”.");
  await expect(verdict).not.toContainText("held");
});

test("a field's refusal calls it by its label", async ({ page }) => {
  await open(page, "#/payments?lang=it");
  await page.getByRole("textbox", { name: "Tentativi" }).fill("0");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("«Tentativi» deve essere");
});

test("the control bar stays one row when a front control differs", async ({ page }) => {
  for (const link of ["payments?a.attempts=2", "checkout?view=story&a.dedupe=off"]) {
    await open(page, `#/${link}`);
    await expect(page.locator(".front-controls > *")).toHaveCount(2);
    await expect(page.locator("[data-side=a] [data-differs] .control")).toHaveCount(2);
  }
});

test("one end of a range pushes the other along", async ({ page }) => {
  await open(page, "#/payments?preset=race&t=end&lang=en");
  await page.getByRole("slider", { name: "Slowest charge" }).press("Home");
  await expect(page).toHaveURL(/charge-min-ms=0/);
  await expect(figure(page, "a", "doubleCharged")).toHaveAttribute("data-value", "0");
});

test("a run that is too much is refused, with what to lower", async ({ page }) => {
  const storm =
    "design=pay-then-enqueue&attempts=100&timeout-ms=1&backoff=immediate&lose-email=1&receives=20&forward-key=off&crash=0";
  for (const customers of [40, 200]) {
    await open(page, `#/checkout?${storm}&customers=${customers}&lang=en`);
    await expect(page.getByRole("alert")).toContainText("Lower “Customers”, “Attempts”");
    await expect(page.getByRole("link", { name: "Open without “Attempts”" })).toBeVisible();
  }
});

test("the guided exercise shows theory beside measurement", async ({ page }) => {
  await open(page, "#/payments?preset=exercise&t=end&lang=it");
  await expect(page.locator("[data-side=a] [data-metric=doubleCharged]")).toContainText(
    "teoria 300",
  );
  await expect(page.locator("[data-side=b] [data-metric=confirmed]")).toContainText("teoria 997,6");
});

test("a ledger row opens that payment's diagram, with the store", async ({ page }) => {
  await open(page, "#/payments?t=end&lang=en");
  await page.locator("[data-side=b] .ledger button").first().press("Enter");
  await expect(page.getByRole("dialog")).toContainText("replayed");
  await expect(page.locator("dialog .store")).toContainText(/k\d+ → receipt \d+/);
});

test("a response lost by keyboard is stepped through to a double charge", async ({ page }) => {
  await open(page, "#/payments?view=story&lang=en");
  await page.locator('[data-side=a] [data-site="response.1.1"]').press("Enter");
  await page.keyboard.press("Enter");
  await expect(caption(page)).toContainText("(lost)");
  expect(await value(page, "a", "charges")).toBe(1);

  const violation = page.locator("[data-side=a] [data-violation=charged-at-most-once]");
  for (let step = 0; step < 20 && !(await violation.count()); step++) {
    await page.getByRole("button", { name: "Step" }).click();
  }
  expect([await value(page, "a", "charges"), await value(page, "b", "charges")]).toEqual([2, 1]);
});

test("Break it leads from a marked cell to the failure, which another design survives", async ({
  page,
}) => {
  await open(page, "#/payments?view=break&k=3&lang=en");
  await expect(caption(page)).toContainText(
    /Side B: no violation in [\d,]+ runs with up to 3 faults/,
  );
  await expect(page.locator("[data-design=atomic] a")).toHaveCount(0);

  await page.locator("[data-design=no-lease] a").click();
  await settled(page);
  await page.getByRole("button", { name: "Skip to the end" }).click();
  await expect(page.locator("[data-side=a] [data-violation=answered-eventually]")).toBeVisible();
  await expect(page.locator("[data-side=b] .verdict")).toContainText("“An answer in the end” held");

  await page.locator("[data-side=a] [data-param=lease-ms] input").fill("3 s");
  await page.keyboard.press("Enter");
  await expect(page.locator("[data-side=a] .verdict")).toContainText("“An answer in the end” held");
});

test("a puzzle takes a wrong try, gives hints, and remembers being solved", async ({ page }) => {
  await open(page, "#/payments?view=puzzle&puzzle=lookup.charged-at-most-once&lang=en");
  const place = async (site, fault) => {
    await page.locator(`[data-site="${site}"]`).click();
    await page.locator(`[data-fault=${fault}]`).click();
  };
  await place("response.1.1", "lose");
  await expect(page.locator(".puzzle-status")).toContainText("survived");
  await page.getByRole("button", { name: "Clear faults" }).click();
  await page.getByRole("button", { name: "Hint" }).click();
  await expect(page.locator(".hint")).toHaveText("Duplicate a message.");
  await place("request.1.1", "duplicate");
  await expect(page.locator("[data-solved=true]")).toContainText("Solved");

  await open(page, "#/payments?view=puzzle&lang=en");
  await expect(page.locator(".puzzle-list .badge")).toHaveCount(1);
});

test("a second order's first request is no retry", async ({ page }) => {
  await open(page, "#/payments?view=story&reuse-key=1&faults=lose.request.1.1&t=end&lang=en");
  const requests = page.locator("[data-side=a] .sequence g[data-tone]", { hasText: "pay €" });
  await expect(requests).toHaveCount(3);
  expect(await requests.evaluateAll((all) => all.map(({ dataset }) => dataset.tone))).toEqual([
    "fault",
    "retry",
    "request",
  ]);
});

test("a side that keeps the key from the bank is labelled as broken", async ({ page }) => {
  await open(page, "#/payments?key=stable&a.forward-key=off");
  await expect(page.locator("[data-side=a] .broken")).toBeVisible();
  await expect(page.locator("[data-side=b] .broken")).toHaveCount(0);
});
