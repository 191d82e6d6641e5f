import { expect } from "@playwright/test";
import { expectAccessible, open, settled, test, value } from "./page";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const button = (page, name) => page.getByRole("button", { name, exact: true });
const queryOf = (address) => Object.fromEntries(new URLSearchParams(address.split("?")[1]));

/** Arrives at a link without loading the page again, as when one is pasted in the address bar. */
async function paste(page, hash) {
  await page.evaluate(
    (hash) =>
      new Promise((arrived) => {
        addEventListener("hashchange", () => requestAnimationFrame(arrived), { once: true });
        location.hash = hash;
      }),
    hash,
  );
  await settled(page);
}

const SCREENS = ["", "course", "teach", "worksheet", "answers", "payments", "code", "live"];

test("every screen opens a link that mail has mangled, and reports an unknown name", async ({
  page,
}) => {
  await open(page, "#/layers");
  for (const screen of SCREENS.filter((name) => name !== "answers")) {
    await paste(page, `#/${screen}?utm_source=mail&amp;seed=7&amp;fbclid=x&amp;lang=it-IT).`);
    await expect(page.locator("html")).toHaveAttribute("lang", "it");
    await expect(page.locator("main")).not.toContainText("Questo link non si può aprire");
  }
  for (const screen of SCREENS) {
    await paste(page, `#/${screen}?seed=3&sede=7&lang=en`);
    await expect(page.getByRole("alert")).toContainText("no parameter “sede”");
    const offer = page.getByRole("link", { name: "Open without “sede”" });
    await expect(offer).toHaveAttribute("href", `#/${screen}?seed=3&lang=en`);
  }
  await expectAccessible(page);
});

test("a refused link opens without the one value at fault", async ({ page }) => {
  await open(page, "#/layers");
  for (const [link, without] of [
    ["payments?a.attempts=2&b.attempts=0&crash=0", "payments?a.attempts=2&crash=0"],
    ["payments?c.key=none&crash=0", "payments?crash=0"],
    ["payments?preset=nope&crash=0", "payments?crash=0"],
    ["payments?charge-min-ms=500&crash=0", "payments?crash=0"],
    ["payments?view=break&k=9", "payments?view=break"],
    ["herd?view=seeds&metric=nope&runs=2", "herd?view=seeds&runs=2"],
    ["herd?view=sweep&from=soon&runs=2", "herd?view=sweep&runs=2"],
    ["queue?view=on-call&moves=pray", "queue?view=on-call"],
    ["course?step=nope&seed=7", "course?seed=7"],
    ["course?step=keys&step=race", "course"],
    ["course?step=keys&seed=abc", "course?step=keys"],
    ["code?exercise=nope&embed", "code?embed"],
    ["teach?lang=fr&seed=7", "teach?seed=7"],
  ]) {
    await paste(page, `#/${link}`);
    await page.getByRole("link", { name: "Open without" }).click();
    await expect.poll(() => new URL(page.url()).hash).toBe(`#/${without}`);
    await expect(page.locator(".notice"), link).toHaveCount(0);
  }
});

test("every link in the page keeps the language, embed and the class's seed", async ({ page }) => {
  await open(page, "#/layers");
  const places = ["?", "course?", "course?step=finish&", "teach?", "worksheet?", "code?", "live?"];
  for (const place of [...places, "http?", "payments?view=puzzle&"]) {
    await paste(page, `#/${place}seed=7&lang=it&embed`);
    const links = await page.locator("a[href^='#']").evaluateAll((all) => all.map((a) => a.hash));
    expect(links.length).toBeGreaterThan(4);
    for (const link of links) {
      expect(queryOf(link), `${link} in ${place}`).toMatchObject({
        seed: "7",
        lang: "it",
        embed: "",
      });
    }
  }
});

test("every link to a counter-example keeps the language and embed", async ({ page }) => {
  for (const [place, selector] of [
    ["payments?view=break", "a.cell"],
    ["payments?preset=expired-key&t=end", "[data-weakness] a"],
  ]) {
    await open(page, `#/${place}&lang=it&embed`);
    await expect(page.locator(selector).first()).toBeVisible();
    for (const link of await page.locator(selector).evaluateAll((all) => all.map((a) => a.hash)))
      expect(queryOf(link), link).toMatchObject({ lang: "it", embed: "" });
  }
});

test("a seed drawn in a lab does not replace the class's, even after a reload", async ({
  page,
}) => {
  await open(page, "#/?seed=7&lang=en");
  await page.getByRole("link", { name: "Labs", exact: true }).click();
  await page.getByRole("link", { name: /^Payments/ }).click();
  await page.getByLabel("Scenario").selectOption("race");
  await expect(page).toHaveURL(/#\/payments\?preset=race&seed=7&lang=en$/);
  await page.getByRole("button", { name: "New seed" }).click();
  await expect(page).not.toHaveURL(/seed=7&/);
  await page.getByRole("link", { name: "One payment" }).click();
  await expect(page).toHaveURL(/view=story/);
  await page.reload();
  await page.getByRole("link", { name: "Learn", exact: true }).click();
  await expect(page).toHaveURL(/#\/\?seed=7&lang=en$/);
});

test("Share keeps the language and the playhead, and only a tab with one has a playhead", async ({
  page,
}) => {
  await open(page, "#/payments?t=1.5");
  await page.getByRole("button", { name: "Italiano" }).click();
  await button(page, "Un passo avanti").click();
  const confirmed = await value(page, "a", "confirmed");
  const shared = async () => {
    await button(page, "Condividi").click();
    const link = await page.getByLabel("Il link per rivederla").inputValue();
    await page.keyboard.press("Escape");
    return link;
  };
  const link = await shared();
  await page.getByRole("link", { name: "Rompilo" }).click();
  await expect(page.locator(".matrix")).toBeVisible();
  expect(queryOf(await shared())).not.toHaveProperty("t");

  await page.evaluate(() => localStorage.clear());
  await open(page, `${new URL(link).hash}).`);
  await expect(page.locator(".now")).toHaveText("1,60 s");
  expect(await value(page, "a", "confirmed")).toBe(confirmed);
});

test("text that ends in a full stop or a bracket keeps it", async ({ page }) => {
  await open(page, "#/signature?body=Hello%20:).");
  await expect(page.locator("textarea").first()).toHaveValue("Hello :).");
  await paste(page, "#/code?exercise=pay&code=pay()).");
  await expect(page.locator(".code-editor textarea")).toHaveValue("pay()).");
});

test("a count may have a thousands separator of either kind", async ({ page }) => {
  await open(page, "#/herd?clients=10.000");
  await button(page, "More").click();
  const field = page.getByRole("dialog").getByRole("textbox", { name: "Clients", exact: true });
  await expect(field).toHaveValue("10000");
  await field.fill("2,000");
  await field.press("Enter");
  await expect(field).toHaveValue("2000");
});
