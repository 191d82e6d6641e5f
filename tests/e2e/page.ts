// Opens the built file as a user would, and fails any test in which the page misbehaves.
import { test as base, expect } from "@playwright/test";
import axe from "axe-core";

export const PAGE_URL = new URL("../../dist/index.html", import.meta.url).href;

export const test = base.extend({
  page: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("request", (request) => {
      if (!/^(file|blob|data):/.test(request.url())) faults.push(`request to ${request.url()}`);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** Loads `#/…` afresh and waits until nothing is being computed. */
export async function open(page, hash) {
  await page.goto("about:blank");
  await page.goto(PAGE_URL + hash);
  await settled(page);
}

/** Follows a link in the page that is open. It costs half of `open`, which unpacks the core anew. */
export async function visit(page, hash) {
  if (!page.url().startsWith(PAGE_URL)) return open(page, hash);
  await page.evaluate(async (hash) => {
    const follow = (hash) =>
      new Promise((drawn) => {
        addEventListener("hashchange", () => setTimeout(drawn), { once: true });
        location.hash = hash;
      });
    // By way of no screen, so that nothing of the last one is still shown.
    await follow("#/in-between");
    await follow(hash);
  }, hash);
  await settled(page);
}

export async function settled(page) {
  await expect(page.locator("main, [role=alert]:visible").first()).toBeVisible();
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
}

export function figure(page, side, metric) {
  return page.locator(`[data-side=${side}] [data-metric=${metric}]`);
}

export async function value(page, side, metric) {
  return Number(await figure(page, side, metric).getAttribute("data-value"));
}

export async function expectAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const violations = await page.evaluate(async () => {
    // Describing all that passes would take most of the time.
    const options = { resultTypes: ["violations"], rules: { "target-size": { enabled: true } } };
    // A button that happens to be half under the sticky transport is not too small: it scrolls out.
    const sticky = [...document.querySelectorAll(".transport")].filter(
      (bar) => getComputedStyle(bar).position === "sticky",
    );
    for (const bar of sticky) bar.style.position = "static";
    const { violations } = await window.axe.run(options);
    for (const bar of sticky) bar.style.position = "";
    return violations;
  });
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  expect.soft(found, page.url()).toEqual([]);
}
