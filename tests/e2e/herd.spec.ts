import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { expectAccessible, figure, open, settled, test, value, visit } from "./page";

const caption = (page) => page.locator(".caption");
const verdict = (page, side) => page.locator(`[data-verdict=${side}]`);

test("jitter serves everyone, and the caption says why the other side does not", async ({
  page,
}) => {
  await open(page, "#/herd?t=end");
  expect(await value(page, "b", "served")).toBe(200);
  const gaveUp = await value(page, "a", "gaveUp");
  expect(gaveUp + (await value(page, "a", "served"))).toBe(200);
  await expect(verdict(page, "a")).toContainText(new RegExp(`${gaveUp} gave up.*in waves`));
  await expect(page.locator("[data-side=a] .broken")).toBeVisible();

  await page.locator("[data-side=b]").getByLabel("Backoff").selectOption("immediate");
  await expect(verdict(page, "b")).toContainText("retries with no wait");
  await verdict(page, "a").locator("[data-fix]").click();
  await expect(verdict(page, "a")).toContainText("Everyone was served");
  await expect(page.locator("[data-side=a] .broken")).toHaveCount(0);
  await page.getByRole("slider", { name: "Clients" }).press("Home");
  await expect(verdict(page, "a")).toContainText("No client arrived");
});

test("a client's story opens by mouse and by keyboard", async ({ page }) => {
  await open(page, "#/herd?t=end");
  const canvas = page.locator("[data-side=a] canvas");
  const { width, height } = await canvas.boundingBox();
  await canvas.click({ position: { x: width * 0.4, y: height * 0.6 } });
  await expect(page.getByRole("dialog")).toContainText(/attempt 5.*gives up/s);
  await page.keyboard.press("Escape");
  await page
    .locator("[data-side=b]")
    .getByRole("button", { name: "Follow one client" })
    .press("Enter");
  await expect(page.getByRole("dialog")).toContainText(/503.*waits.*200 OK/s);
});

test("after a freeze only the side with a budget recovers", async ({ page }) => {
  await open(page, "#/herd?preset=budget&t=end");
  await expect(figure(page, "a", "recovered")).toHaveAttribute("data-value", "0");
  await expect(figure(page, "b", "recovered")).toHaveAttribute("data-value", "1");
  await expect(page.locator("[data-side=b] .tracks")).toContainText(
    /wasted.*Queue depth.*Retry tokens/,
  );
});

test("recovery and its cause agree with the chart", async ({ page }) => {
  await open(page, "#/herd?preset=budget&queue=0&attempts=1&t=end");
  await expect(figure(page, "a", "recovered")).toHaveAttribute("data-value", "1");
  await expect(verdict(page, "a")).toContainText("Back to normal");
  await open(page, "#/herd?duration-ms=5000&t=end");
  await expect(page.locator("[data-metric=recovered]")).toHaveCount(0);
  await open(page, "#/herd?preset=budget&rate=78&queue=300&t=end");
  await expect(verdict(page, "a")).toContainText("Not back to normal");
  await expect(page.locator("[data-cause=retry-storm]")).toHaveCount(0);
});

test("ties are reported as ties", async ({ page }) => {
  for (const [address, tie] of [
    ["herd?preset=retry-after&view=compare", /Joint first.*Joint last/],
    ["herd?clients=5&view=compare", "A tie"],
    ["herd?a.backoff=additive&view=seeds", "no difference beyond luck"],
    ["contention?view=charts&base-ms=0&runs=2", "all tie on writes, and all tie on time"],
    [
      "contention?base-ms=0&t=end",
      /about as many writes\.\s+They finish at about the same time\.\s*$/,
    ],
    ["schedule?a.backoff=full&t=end", "Both sides"],
  ]) {
    await visit(page, `#/${address}`);
    await expect(caption(page)).toContainText(tie);
  }
});

test("a saved chart carries its key, inside the picture", async ({ page }) => {
  for (const [address, entry] of [
    ["herd?view=sweep&runs=2", "B · Backoff"],
    ["herd?view=seeds&runs=2", "A · Backoff"],
    ["herd?preset=budget&t=end", "Frozen"],
    ["contention?view=charts&runs=2", /full jitter/i],
    ["schedule?t=end", "one client's retry"],
  ]) {
    await visit(page, `#/${address}`);
    const saving = page.waitForEvent("download");
    await page.locator(".save-image button").first().press("Enter");
    const svg = readFileSync(await (await saving).path(), "utf8");
    await page.goto("about:blank");
    await page.setContent(svg);
    const picture = await page.locator("svg").boundingBox();
    const words = await page.getByText(entry).boundingBox();
    expect(words.y + words.height, address).toBeLessThan(picture.y + picture.height);
  }
});

test("a million clients are all counted, and the scene says that it is a sample", async ({
  page,
}) => {
  await open(page, "#/herd?preset=million&t=end");
  expect(await value(page, "b", "served")).toBe(1_000_000);
  await expect(page.locator("[data-side=b]")).toContainText("Sample: 600 of 1,000,000");
  await open(page, "#/herd?rate=100000");
  await expect(page.getByRole("alert")).toContainText("clients, and the limit is 2,000,000");
});

test("each of 100 seeds is exported, and an extreme opens as its own run", async ({ page }) => {
  await open(page, "#/herd?view=seeds&seed=7");
  await expect(caption(page)).toContainText("more than luck");
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: "CSV" }).click();
  const csv = readFileSync(await (await saving).path(), "utf8");
  const [head, ...rows] = csv
    .trim()
    .split("\r\n")
    .map((row) => row.split(","));
  expect(new Set(head).size).toBe(head.length);
  expect(rows).toHaveLength(200);
  const served = rows
    .filter(([side]) => side === "a")
    .map((row) => Number(row[head.indexOf("served")]));
  expect(await value(page, "a", "served")).toBeCloseTo(served.reduce((a, b) => a + b) / 100);

  await page.locator("[data-side=a] tbody a").first().click();
  await page.getByRole("button", { name: "Skip to the end" }).click();
  await expect(figure(page, "a", "served")).toHaveAttribute(
    "data-value",
    String(Math.min(...served)),
  );
});

test("strategies are ranked by the chosen result", async ({ page }) => {
  await open(page, "#/herd?view=compare&clients=1000");
  const rows = page.locator("[data-strategy]");
  await expect(rows).toHaveCount(7);
  await expect(rows.first()).toHaveAttribute("data-strategy", "decorrelated");
  await expect(rows.last()).toHaveAttribute("data-strategy", "immediate");
});

test("a sweep finds the queue length at which recovery ends", async ({ page }) => {
  await open(page, "#/herd?preset=budget&view=sweep&x=queue&runs=5");
  await expect(caption(page)).toContainText("A: the largest step is between 60 and 80");
  await open(page, "#/herd?preset=budget&view=sweep&x=outage-end-ms&runs=2");
  await expect(caption(page)).toContainText("left out. “Outage starts” must not be greater");
  for (const [query, refusal] of [
    ["x=nope", "“nope”"],
    ["metric=nope", "“nope”"],
    ["to=soon", "“soon”"],
    ["runs=1", "“Seeds” must be"],
  ]) {
    await open(page, `#/herd?view=sweep&${query}`);
    await expect(page.getByRole("alert")).toContainText(refusal);
  }
});

test("a long study shows progress and can be cancelled", async ({ page }) => {
  await open(page, "#/herd?view=compare");
  await expect(caption(page)).toContainText("Over 100 seeds");
  await page.goto("#/herd?view=compare&preset=million");
  await expect(page.locator(".job-status")).toContainText("/ 700");
  await expect(caption(page)).toHaveText("");
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("button", { name: "Run again" })).toBeVisible();
  await expect(caption(page)).toHaveText("");
  await page.getByLabel("Scenario").selectOption("naive");
  await settled(page);
  await expect(page.locator("[data-strategy]")).toHaveCount(7);
});

test("retries multiply through the layers", async ({ page }) => {
  await open(page, "#/layers?t=end");
  expect([await value(page, "a", "calls"), await value(page, "b", "calls")]).toEqual([2700, 300]);
  await expect(caption(page)).toContainText("3 × 3 × 3 = 27");
});

test("the AWS charts carry the reference points only where they apply", async ({ page }) => {
  await open(page, "#/contention?view=charts");
  await expect(page.locator(".reference")).toHaveCount(40);
  await expect(caption(page)).toContainText(
    /within [0-3](\.\d)? standard errors.*cannot be overloaded/,
  );
  await open(page, "#/contention?view=charts&base-ms=20&runs=2");
  await expect(page.locator(".curve:not(.saved-key *)")).toHaveCount(10);
  await expect(page.locator(".reference")).toHaveCount(0);
});

test("extreme settings still draw, and every view is accessible", async ({ page }) => {
  const extremes = [
    "clients=0",
    "clients=1&queue=0",
    "timeout-ms=1&guard=breaker",
    "service-ms=600000",
    "rate=1&duration-ms=0&clients=0",
  ];
  const ends = [
    ...extremes.map((query) => `herd?${query}`),
    "layers?layers=4&attempts=10",
    "layers?layers=1&attempts=1",
    "contention?clients=1",
  ];
  for (const address of [
    ...ends.flatMap((end) => [`${end}&t=0.02`, `${end}&t=end`]),
    "herd?view=seeds&clients=0",
    "herd?view=sweep&from=5&to=5",
  ]) {
    await visit(page, `#/${address}`);
    await expect(page.getByRole("alert")).toHaveCount(0);
    expect(await page.locator("main").innerHTML(), address).not.toMatch(/NaN|undefined|Infinity/);
  }
  for (const address of [
    "herd?preset=breaker&t=end",
    "herd?view=seeds",
    "herd?view=compare",
    "herd?view=sweep",
    "contention?view=charts&runs=2",
  ]) {
    await visit(page, `#/${address}`);
    await expectAccessible(page);
  }
});

test("a long verdict leaves the charts room to be read", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await open(page, "#/herd?preset=budget&rate=78&queue=300&t=end");
  const { height } = await page.locator(".track-well").first().boundingBox();
  expect(height).toBeGreaterThan(20);
});
