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
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ rules: { "target-size": { enabled: true } } }),
  );
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  expect.soft(found, page.url()).toEqual([]);
}
