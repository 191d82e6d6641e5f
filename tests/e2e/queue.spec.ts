import { expect } from "@playwright/test";
import { expectAccessible, figure, open, settled, test, value } from "./page";

const caption = (page) => page.locator(".caption");

test("a poison message blocks the ordered queue, and the DLQ lets the rest through", async ({
  page,
}) => {
  await open(page, "#/queue?t=end&lang=en");
  const processed = await value(page, "a", "processed");
  await expect(caption(page)).toContainText(`blocks ${36 - processed - 1} behind it`);
  expect(await value(page, "b", "processed")).toBe(34);
  expect(await value(page, "b", "dead")).toBe(2);
  expect(await value(page, "b", "deliveries")).toBe(34 + 2 * 3);
});

test("each caption names its own cause, also at the extremes", async ({ page }) => {
  const causes = {
    "preset=early-redrive": /A:.*no fix for the cause.*B:.*the cause was fixed/,
    "preset=ignored": /16 expired in the DLQ/,
    "preset=slow-handler": /outlast the visibility timeout/,
    "preset=new-id": /A:.*a new id.*B:.*none processed twice/,
    "ordered=off": /2 messages keep coming back/,
    "a.dlq=drop": /2 thrown away/,
    "dlq=on&a.ack=before-work": /2 lost for good/,
    "bad=0": /^Both sides: 36 of 36 processed\.$/,
    "bad=200&messages=1": /0 of 1 processed; with no DLQ, 1 message keeps/,
  };
  for (const [query, cause] of Object.entries(causes)) {
    await open(page, `#/queue?t=end&lang=en&${query}`);
    await expect(caption(page)).toHaveText(cause);
  }
});

test("the keyboard opens a message's story", async ({ page }) => {
  await open(page, "#/queue?t=end&lang=en");
  const side = page.locator("[data-side=b]");
  const label = await side.locator("option", { hasText: "in the DLQ" }).first().textContent();
  await side.getByLabel("Outcomes").selectOption({ label });
  await side.getByRole("button", { name: "Open its story" }).press("Enter");
  await expect(page.getByRole("dialog")).toContainText("delivery 3");
  await expect(page.getByRole("dialog")).toContainText("to the DLQ");
});

/** What a learner could conclude from one dead letter. */
function diagnosis(letter) {
  if (letter.includes('"version": 2')) return "Schema change";
  if (letter.includes("HTTP 503")) return "Dependency down";
  return letter.includes("TypeError") ? "Recent bug" : "Corrupt data";
}

async function move(page, name) {
  await page.getByRole("button", { name }).click();
  await settled(page);
}

test.describe("on call", () => {
  test.use({ contextOptions: { reducedMotion: "reduce" } });

  test("the evidence leads to the one fix that empties the DLQ", async ({ page }) => {
    const seen = new Set();
    for (let seed = 1; seen.size < 4; seed++) {
      await open(page, `#/queue?view=on-call&seed=${seed}&lang=en`);
      const cause = diagnosis(await page.locator(".letter").textContent());
      if (seen.has(cause)) continue;
      seen.add(cause);
      const dead = await value(page, "a", "dead");
      await expect(page.locator(".alarm")).toContainText(`${dead} messages`);
      await move(page, "Redrive with no fix");
      await expect(caption(page)).toContainText(`12 of ${dead} came back. A redrive mends nothing`);
      await move(page, cause === "Recent bug" ? "Corrupt data" : "Recent bug");
      await expect(caption(page)).toContainText("That was not the cause");
      await move(page, cause);
      await expect(caption(page)).toContainText("Solved in 3 moves");
      await expect(figure(page, "a", "processed")).toHaveAttribute("data-value", "48");
    }
  });

  test("grouping sets dead letters against processed messages", async ({ page }) => {
    await open(page, "#/queue?view=on-call&seed=1&lang=en");
    await page.getByLabel("Group by").selectOption("total");
    await expect(page.locator(".evidence tr", { hasText: "number" }).locator("td")).toHaveText([
      "0",
      "36",
    ]);
    await expectAccessible(page);
  });

  test("the link keeps the moves, which run out, and a bad one is named", async ({ page }) => {
    await open(page, "#/queue?view=on-call&moves=redrive,redrive,redrive&lang=en");
    await expect(caption(page)).toContainText("No moves left");
    await expect(page.getByRole("button", { name: "Recent bug" })).toBeDisabled();
    await move(page, "Start over");
    await expect(page.getByRole("button", { name: "Recent bug" })).toBeEnabled();
    await open(page, "#/queue?view=on-call&moves=pray&lang=en");
    await expect(page.getByRole("alert")).toContainText("pray");
  });
});
