// The one-story, "Break it" and puzzle tabs, in every lab that has them.
import { expect } from "@playwright/test";
import { expectAccessible, figure, open, settled, test, value } from "./page";

const LABS = ["payments", "queue", "webhook", "checkout"];
const verdict = (page, side) => page.locator(`[data-side=${side}] .verdict`);
const button = (page, name) => page.getByRole("button", { name, exact: true });

async function place(page, site, fault) {
  await page.locator(`[data-site="${site}"]`).click();
  await page.locator(`[data-fault=${fault}]`).click();
  await settled(page);
}

test("green names the guarantee that held, and only if a fault put it at risk", async ({
  page,
}) => {
  await open(page, "#/payments?view=story&faults=crash.before-reply.1.1&t=end&lang=en");
  await expect(verdict(page, "a")).toContainText("never reached this side");
  await expect(verdict(page, "a")).toHaveAttribute("data-tone", "muted");
  await expect(verdict(page, "b")).toContainText("“Charged at most once” held");
  await expect(verdict(page, "b")).toHaveAttribute("data-tone", "good");

  for (const faults of ["", "lose.request.1.1"]) {
    await open(page, `#/payments?view=story&faults=${faults}&t=end`);
    await expect(page.locator(".verdict[data-tone=muted]")).toHaveCount(2);
  }
});

test("the search finds a preset's own harm, and its replay shows the figure", async ({ page }) => {
  await open(page, "#/payments?preset=other-amount&view=break&lang=en");
  await page.locator("[data-design=a] [data-property=confirmed-means-charged] a").click();
  await settled(page);
  await button(page, "Skip to the end").click();
  await expect(figure(page, "a", "confirmedUncharged")).toHaveAttribute("data-value", "1");
});

test("a harm that no property forbids is not passed over", async ({ page }) => {
  await open(page, "#/webhook?preset=slow-handler&view=break&lang=en");
  await expect(page.locator(".caption")).toContainText(/Side A: .* allows “needless timeouts”/);
});

test("a search that was cut short gets no tick", async ({ page }) => {
  // The real limit takes minutes to reach, so the worker's answer is marked on its way.
  await page.addInitScript(() => {
    const read = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data").get;
    const mark = (data) => {
      if (data?.cutShort === false) data.cutShort = true;
      else if (data && typeof data === "object") Object.values(data).forEach(mark);
      return data;
    };
    Object.defineProperty(MessageEvent.prototype, "data", {
      get() {
        return mark(read.call(this));
      },
    });
  });
  await open(page, "#/payments?view=break&k=1&lang=en");
  await expect(page.locator("[data-design=atomic] .cell")).toHaveText(Array(3).fill("None so far"));
  await expect(page.locator(".matrix span.cell .icon, main [data-tone=good]")).toHaveCount(0);
});

test("the table fits a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  for (const lab of LABS) {
    await open(page, `#/${lab}?view=break&k=1&lang=it`);
    const hidden = await page
      .locator(".matrix")
      .evaluate((box) => box.scrollWidth - box.clientWidth);
    expect(hidden, lab).toBe(0);
  }
  await expectAccessible(page);
});

test("after a replay, Side by side has a crowd again, under no scenario's name", async ({
  page,
}) => {
  const showsACrowd = async () => {
    await page.getByRole("link", { name: "Side by side" }).click();
    await settled(page);
    await button(page, "Skip to the end").click();
    await expect.poll(() => value(page, "b", "confirmed")).toBeGreaterThan(90);
    await expect(page.locator(".preset option:checked")).toHaveText("Custom settings");
    await expect(page.locator(".front-controls [data-param]")).not.toHaveCount(0);
  };
  await open(page, "#/payments?view=break&lang=en");
  await page.locator("[data-design=lookup] a").first().click();
  await showsACrowd();

  // Release 0.1.0 wrote the small instance's values into the link.
  const small = "payments=1&lose-request=0&lose-response=0&crash=0&reuse-key=0&follow-up=on";
  const design = "key=stable&a.store=lookup&faults=duplicate.request.1.1";
  await open(page, `#/payments?v=1&seed=1&${small}&${design}&view=story&lang=en`);
  await showsACrowd();
});

test("with small=off, the one-story tab shows the link's own run", async ({ page }) => {
  const own = "payments=2&lose-request=0&lose-response=0&view=story&t=end";
  await open(page, `#/payments?${own}`);
  await expect(figure(page, "a", "charges")).toHaveAttribute("data-value", "1");
  await open(page, `#/payments?${own}&small=off`);
  await expect(figure(page, "a", "charges")).toHaveAttribute("data-value", "2");
});

test("a puzzle's store is read when the run ends", async ({ page }) => {
  await open(page, "#/payments?view=puzzle&puzzle=lookup.charged-at-most-once&lang=en");
  await expect(page.locator(".store")).toContainText("k1 → receipt");
});

test("an event that vanished is not called a survival", async ({ page }) => {
  const puzzle = "puzzle=early-2xx.no-event-lost&faults=crash.before-store.1.1";
  await open(page, `#/webhook?view=puzzle&${puzzle}&lang=en`);
  await expect(page.locator(".puzzle-status")).toContainText("That did harm");
  await expect(verdict(page, "a")).toContainText("An acknowledged event vanished");
  await expect(verdict(page, "a")).toHaveAttribute("data-tone", "muted");
  expect(await value(page, "a", "vanished")).toBe(1);
});

test("hints point at one row, and only the reader's own solution counts", async ({ page }) => {
  const solved = page.locator(".puzzle-list .badge");
  await open(page, "#/webhook?view=puzzle&puzzle=early-2xx.no-event-lost&lang=en");
  await page.evaluate(() => {
    const value = ["webhook/no-dedupe.applied-at-most-once"];
    localStorage["riprova.puzzles"] = JSON.stringify({ version: 1, value });
  });
  await page.reload();
  await expect(solved).toHaveCount(1);

  await place(page, "paid.1.1", "lose");
  await button(page, "Hint").click();
  await button(page, "Hint").click();
  await expect(page.locator(".hint").last()).toContainText("Clear your faults");
  await button(page, "Clear faults").click();
  await expect(page.locator("[data-hinted]")).toHaveAttribute("data-site", "before-store.1.2");
  await expect(page.locator("[data-hinted]")).toBeInViewport();

  await button(page, "Show a solution").click();
  await expect(page).toHaveURL(/faults=crash/);
  await page.reload();
  await expect(page.locator(".puzzle-status")).toContainText("This is one solution");
  await expect(solved).toHaveCount(1);

  await button(page, "Clear faults").click();
  await settled(page);
  await place(page, "before-store.1.2", "crash");
  await expect(page.locator(".puzzle-status")).toContainText("Solved");
  await expect(solved).toHaveCount(2);
});
