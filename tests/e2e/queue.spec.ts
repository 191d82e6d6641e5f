import { expect } from "@playwright/test";
import { expectAccessible, figure, open, settled, test, value } from "./page";

const caption = (page) => page.locator(".caption");
const verdict = (page, side) => page.locator(`[data-verdict=${side}]`);

test("a poison message blocks the ordered queue, and the DLQ lets the rest through", async ({
  page,
}) => {
  await open(page, "#/queue?t=end&lang=en");
  const behind = 36 - (await value(page, "a", "done")) - 1;
  await expect(verdict(page, "a")).toContainText(`${behind} messages stuck: behind one`);
  expect(await value(page, "b", "done")).toBe(34);
  expect(await value(page, "b", "dead")).toBe(2);
  expect(await value(page, "b", "deliveries")).toBe(34 + 2 * 3);
  await verdict(page, "a").locator("[data-cause=blocked] [data-fix]").click();
  await expect(figure(page, "a", "done")).toHaveAttribute("data-value", "34");
});

test("the tiles account for every message", async ({ page }) => {
  for (const [preset, sent] of Object.entries({ poison: 36, "slow-handler": 48 })) {
    await open(page, `#/queue?preset=${preset}&t=end`);
    let counted = 0;
    for (const place of ["done", "queued", "working", "dead", "lost"])
      counted += await value(page, "a", place);
    expect(counted).toBe(sent);
  }
});

test("each verdict names its own cause, also at the extremes", async ({ page }) => {
  const verdicts = {
    "preset=early-redrive": [/12 in the DLQ: the redrive came with no fix/, /were redriven/],
    "preset=ignored": [/16 messages lost: left in the DLQ/, /Nothing lost/],
    "preset=slow-handler": [/work was done, but.*visibility timeout ran out/, /not tested/],
    "preset=new-id": [/with a new id/, /Nothing lost or done twice/],
    "a.dlq=drop&b.ack=before-work": [/2 messages lost: thrown away/, /the ack went out first/],
    "bad=200&messages=1": [/1 message stuck: with no DLQ/, /1 in the DLQ/],
  };
  for (const [query, [a, b]] of Object.entries(verdicts)) {
    await open(page, `#/queue?t=end&lang=en&${query}`);
    await expect(verdict(page, "a")).toHaveText(a);
    await expect(verdict(page, "b")).toHaveText(b);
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
      await expect(figure(page, "a", "done")).toHaveAttribute("data-value", "48");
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

  test("the data fix repairs the payloads that are then processed", async ({ page }) => {
    await open(page, "#/queue?view=on-call&seed=1&moves=fix-data&lang=en");
    await page.getByLabel("Group by").selectOption("total");
    await expect(page.locator(".evidence tbody tr")).toHaveText(["number048"]);
  });

  test("no move is taken, and no all-clear given, before the alarm", async ({ page }) => {
    await open(page, "#/queue?view=on-call&seed=1&t=0&lang=en");
    await expect(page.locator(".alarm")).toHaveAttribute("data-tone", "muted");
    await expect(page.getByRole("button", { name: "Corrupt data" })).toBeDisabled();
    await page.getByRole("button", { name: "Corrupt data" }).press("Enter");
    await settled(page);
    await expect(caption(page)).toContainText("Orders are coming in");
  });

  test("the keyboard stays on the move that it made", async ({ page }) => {
    await open(page, "#/queue?view=on-call&seed=1&lang=en");
    for (const [name, result] of [
      ["Recent bug", "not the cause"],
      ["Corrupt data", "Solved in 2"],
    ]) {
      await page.getByRole("button", { name }).press("Enter");
      await expect(caption(page)).toContainText(result);
      await expect(page.getByRole("button", { name })).toBeFocused();
    }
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
