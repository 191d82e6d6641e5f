import { expect } from "@playwright/test";
import { expectAccessible, figure, open, test, value } from "./page";

const button = (page, name) => page.getByRole("button", { name, exact: true });

test("retrying a 400 wastes requests and serves nobody more", async ({ page }) => {
  await open(page, "#/http?t=end&lang=en");
  const wasted = await value(page, "a", "wasted");
  expect(wasted).toBeGreaterThan(0);
  expect(await value(page, "a", "requests")).toBe((await value(page, "b", "requests")) + wasted);
  expect(await value(page, "a", "served")).toBe(await value(page, "b", "served"));
  await expect(page.locator(".caption")).toContainText(`${wasted} retries were wasted`);
  await expectAccessible(page);

  await page.getByRole("slider", { name: "Wrong requests" }).press("Home");
  await expect(page.locator("[data-harm=wasted], .broken")).toHaveCount(0);
  await button(page, "Each client's answers").first().click();
  await expect(page.getByRole("dialog").getByRole("row")).toHaveCount(20);
});

test("sending again changes only what is not idempotent", async ({ page }) => {
  await open(page, "#/methods?times=0&lang=en");
  await button(page, "Send").click();
  await button(page, "Send again").click();
  await expect(page.locator("[data-metric=effects] b")).toHaveText(["1", "1", "1", "2", "2"]);
  await expect(page.locator("[data-request=delete] .responses b")).toHaveText(["204", "404"]);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expectAccessible(page);
});

test("a key turns a timeout from unsafe into a retry", async ({ page }) => {
  await open(page, "#/classify?lang=en");
  await expectAccessible(page);
  await page.getByRole("button", { name: /^Timeout/ }).click();
  await expect(page.getByRole("status")).toContainText("nothing would stop it from working twice");
  await page.getByLabel("Idempotency key").selectOption("on");
  await expect(page.locator("[data-metric=retry]")).toHaveAttribute("data-value", "1");
});

test("a 413 is retried only with Retry-After, and a keyless 503 never", async ({ page }) => {
  await open(page, "#/classify?lang=en");
  for (const [name, said] of [
    [/^413.*After/, "the limit is temporary"],
    [/^413 Content Too Large Stop/, "the fault on the request"],
    [/^503/, "even a 503 after the work"],
  ]) {
    await page.getByRole("button", { name }).click();
    await expect(page.getByRole("status")).toContainText(said);
  }
});

test("the quiz hides the verdict until it is answered, and keeps score", async ({ page }) => {
  await open(page, "#/classify?lang=en");
  await button(page, "Quiz me").click();
  await expect(page.locator(".board .action")).toHaveText(Array(24).fill("?"));
  await button(page, "Retry").click();
  const right = await page.locator("[data-metric=retry]").getAttribute("data-value");
  await expect(page.locator(".question")).toContainText(`${right} right out of 1`);
});

test("the timeline totals the textbook recipe and a real client", async ({ page }) => {
  await open(page, "#/schedule?preset=stripe-node&t=end&lang=en");
  await expect(page.locator(".caption")).toContainText(/A: 4 waits come to 4.5–5.7\ss/);
  await expect(page.locator(".caption")).toContainText(/B: 2 waits come to 1\ss.*retry together/);
  await expectAccessible(page);
  await page.getByRole("slider", { name: "Attempts" }).press("Home");
  await expect(page.locator(".caption")).toContainText("A: one attempt, so no retry");
});

test("Retry-After is read as typed, beside parseInt", async ({ page }) => {
  await open(page, "#/retry-after?lang=en");
  await expect(figure(page, "a", "parseIntMs")).toHaveAttribute("data-value", "1");
  await expect(figure(page, "b", "waitMs")).toHaveAttribute("data-value", "120000");
  await expectAccessible(page);
  await page.getByLabel("Retry-After:").fill(" 030 ");
  await expect(figure(page, "b", "waitMs")).toHaveAttribute("data-value", "30000");
  await button(page, "0.5").click();
  await expect(page.locator("[data-side=b]")).toContainText("never an instant retry");
  for (const [header, tone] of [
    ["1.5", "bad"],
    ["2", "good"],
    ["2 minutes", "bad"],
    ["0", "good"],
  ]) {
    await page.getByLabel("Retry-After:").fill(header);
    await expect(page.locator("[data-side=a]")).toHaveAttribute("data-tone", tone);
  }

  await open(page, "#/retry-after?value=9999999999&deadline-ms=30000&lang=en");
  await expect(figure(page, "b", "waitMs")).toHaveText("gives up");
});
