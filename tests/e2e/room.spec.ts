// A projector and two phones, each a browser of its own. The phones are on plain http, at one address.
import { expect, type Page, test } from "@playwright/test";
import { startRoom } from "../cli/riprova.ts";
import { linkTo, ROUNDS, solve } from "./course";
import { expectAccessible, value } from "./page";
import { CLASS_NAME, startRouter } from "./router.ts";

test.skip(process.platform !== "linux", "only Linux answers on all of 127.0.0.0/8");
test.describe.configure({ mode: "serial" });
test.use({
  launchOptions: ({ launchOptions }, use) => use({ ...launchOptions, args: [CLASS_NAME] }),
});

let room: Awaited<ReturnType<typeof startRoom>>;
let router: Awaited<ReturnType<typeof startRouter>>;
let projector: Page;
let ada: Page;
let bob: Page;
const faults: string[] = [];

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const show = (hash: string) => projector.evaluate((hash) => location.assign(hash), hash);
const forward = () => projector.keyboard.press("PageDown");
const has = (page: Page, name: string, wanted: string | number | RegExp) =>
  expect(page.locator(`[data-${name}]`)).toHaveAttribute(
    `data-${name}`,
    typeof wanted === "number" ? String(wanted) : wanted,
  );
const votes = () =>
  projector
    .locator("[data-votes]")
    .evaluateAll((cells) => cells.map((cell) => cell.dataset.votes).join());
const roundOf = (level: string) => ROUNDS.find((round) => round.level === level);

async function vote(phone: Page, option: number) {
  await phone.locator(".choice:enabled").nth(option).click();
  await has(phone, "ballot", "counted");
}

async function expectFit(...pages: Page[]) {
  for (const page of pages) {
    const excess = await page.evaluate(() =>
      [document.documentElement, document.querySelector("main")].flatMap((box) => [
        box.scrollHeight - box.clientHeight,
        box.scrollWidth - box.clientWidth,
      ]),
    );
    expect(excess, page.url()).toEqual([0, 0, 0, 0]);
  }
}

test.beforeAll(async ({ browser }) => {
  room = await startRoom();
  router = await startRouter(room.url);
  const open = async (url: string, width: number, height: number) => {
    const page = await browser.newPage({ viewport: { width, height }, reducedMotion: "reduce" });
    page.on("pageerror", (error) => faults.push(String(error)));
    await page.goto(url);
    return page;
  };
  projector = await open(room.link, 1280, 720);
  ada = await open(`${router.url}join`, 360, 640);
  bob = await open(`${router.url}#/join?lang=en`, 360, 640);
});
test.afterEach(() => expect(faults).toEqual([]));
test.afterAll(async () => {
  await Promise.all([projector, ada, bob].map((page) => page?.close()));
  router.stop();
  room.stop();
});

test("one button opens the room, and waiting phones come in", async () => {
  expect(await ada.evaluate(() => [isSecureContext, "randomUUID" in crypto])).toEqual([
    false,
    false,
  ]);
  await has(ada, "room", "room-closed");
  await button(projector, "Open the room").click();
  await has(projector, "present", 2);
  await expect(projector).not.toHaveURL(/key/);
  await expect(projector.getByText("Only this computer can reach")).toBeVisible();
  await expect(bob.getByRole("heading", { name: "Look at the screen" })).toBeVisible();
  await expectFit(projector);
  await expectAccessible(projector);

  // A link from elsewhere must not replace the key that works.
  const other = await projector.evaluateHandle(() => open("#/room?key=0"));
  await projector.waitForFunction((tab) => tab.location.hash === "#/room", other);
  await other.evaluate((tab) => tab.close());

  await projector.locator(".header-extras button").last().click();
});

test("the clicker takes a question through two votes to its answer", async () => {
  await show("#/course?step=safe-to-repeat&round=post&seed=424242");
  await vote(ada, 1);
  await vote(ada, 0);
  await ada.reload();
  await has(ada, "ballot", "counted");

  router.setUp(false);
  await bob.locator(".choice").first().click();
  await has(bob, "ballot", "sending");
  await has(projector, "voted", 1);
  router.setUp(true);
  await has(bob, "ballot", "counted");
  await has(ada, "room", "live");
  await projector.reload();
  await has(projector, "voted", 2);
  expect(await votes()).toBe("");
  await expectFit(projector, ada);
  await expectAccessible(ada);

  await forward();
  await expect.poll(votes).toBe("2,0");
  await has(ada, "ballot", "closed");
  await forward();
  await has(ada, "ballot", "again");
  await vote(ada, 1);
  await vote(bob, 0);
  await has(projector, "voted", 2);
  await forward();
  await expect.poll(votes).toBe("2,1,0,1");
  await expectAccessible(projector);
  expect(router.pushed.join()).not.toMatch(/"answers":\[\d|counts|safe-to-repeat|424242/);

  await forward();
  await has(ada, "ballot", "right");
  await has(bob, "ballot", "wrong");
  await expect(button(projector, "Show the votes")).toBeVisible();
  await forward();
  await expect(projector.locator(".histogram thead b")).toHaveText(["0% right", "50% right"]);
  await forward();
  await expect(projector).not.toHaveURL(/round=post/);
});

test("an instructor's question stays text, and its run stays on the projector", async () => {
  const ask = "<b>Who</b> **wins** [bad:here]?";
  await show(
    `#/question?${new URLSearchParams({ ask, run: "#/payments", figure: "doubleCharged" })}`,
  );
  await expect(ada.getByRole("heading")).toHaveText(ask);
  await vote(ada, 0);
  await button(projector, "Show the votes").click();
  await expect(projector.getByRole("heading")).toHaveText(ask);
  expect(router.pushed.join()).not.toContain("doubleCharged");
  await button(projector, "Show the answer").click();
  await has(ada, "ballot", "right");
  await has(bob, "ballot", "missed");
});

test("phones play a level, only moves that solve it count, and one is replayed", async () => {
  const race = roundOf("race");
  await show(linkTo(race));
  await has(bob, "goal", race.name);
  const claim = (moves: string) =>
    bob.evaluate(async (moves) => {
      const token = JSON.parse(localStorage["riprova.room.token"]).value;
      const turn = Number(/turn=(\d+)/.exec(location.hash)[1]);
      const body = JSON.stringify({ turn, moves, met: true });
      return (await fetch(`api/room/submit?token=${token}`, { method: "POST", body })).status;
    }, moves);
  await expect(bob).toHaveURL(/turn=/);
  expect(await claim("1,1,1,2")).toBe(204);

  const own = ["2", "1", "2", "1", "2", "1"];
  await solve(ada, { ...race, solution: own }, (control) => control.click());
  await expect(ada.getByText("Solved, and counted")).toBeVisible();
  await has(projector, "solved", 1);
  await expectFit(projector, ada);
  await forward();
  await expect(projector).toHaveURL(new RegExp(`moves=${own}`));
  await has(projector, "met", "true");
  await has(ada, "met", "true");

  for (const round of [roundOf("new-key"), roundOf("keys")]) {
    await show(linkTo(round));
    await solve(ada, round, (control) => control.click());
    await has(projector, "solved", 1);
    await expectFit(projector, ada, bob);
  }
});

test("the class makes its own spike, and then spreads out", async () => {
  await show("#/room?act=herd");
  await button(projector, "Add simulated").click();
  for (const [side, finding] of [
    ["a", "stampede"],
    ["b", /^jitter-/],
  ] as const) {
    for (const phone of [ada, bob]) await button(phone, "Pay").click();
    await expect.poll(() => value(projector, side, "held")).toBe(22);
    if (side === "a") {
      await bob.route("**/pay?*", (route) => route.abort());
      await button(projector, "Crash the server").dblclick({ delay: 100 });
    } else await forward();
    await has(projector, "finding", finding);
    await expect(projector.locator(`[data-side=${side}] .accounts > .simulated`)).toHaveCount(20);
    for (const phone of [ada, bob]) await has(phone, "wallet", /paid|gave-up|silent/);
    await expectFit(projector, ada);
    if (side === "b") break;
    // Bob has run out of attempts, but none arrived: both screens must say the same of him.
    await expect(projector.getByText(/lost touch with/)).toBeVisible();
    await has(bob, "wallet", "silent");
    await bob.unrouteAll();
    await forward();
  }
  // Without jitter the simulated all come at once. With it, that takes absurd luck.
  const peaks = await projector
    .locator("[data-peak]")
    .evaluateAll((all) => all.map((one) => Number(one.dataset.peak)));
  expect(peaks[0]).toBeGreaterThanOrEqual(20);
  expect(peaks[1]).toBeLessThan(peaks[0]);
  await expect(button(projector, "Clear the second run")).toBeVisible();
  await expectAccessible(projector);
});

test("the statement shows what each phone was charged, and with keys that is once", async () => {
  await forward();
  for (const [side, finding] of [
    ["a", "paid-twice"],
    ["b", "keys-held"],
  ]) {
    let requests = 0;
    ada.on("request", (request) => (requests += Number(request.url().includes("/pay"))));
    await button(ada, "Pay").click();
    await has(ada, "wallet", /paid|gave-up/);
    await has(projector, "finding", finding);
    const charges = side === "a" ? requests : 1;
    await expect(ada.locator(".sheet-of-paper")).toHaveAttribute("data-entries", String(charges));
    const tile = projector.locator(`[data-side=${side}] [data-seat]`);
    await expect(tile).toHaveAttribute("data-charges", String(charges));
    if (side === "a") await forward();
  }
  expect(await value(projector, "b", "overcharged")).toBe(0);
  await expectFit(projector, ada);
});

test("without the server, the clicker still gives the answer, and an act is done by hand", async () => {
  await show("#/course?step=safe-to-repeat&round=put");
  await vote(ada, 0);
  room.stop();
  await expect(button(projector, "No connection: show of hands")).toBeVisible();
  await forward();
  await expect(projector.locator("[data-answer]")).toHaveCount(1);
  await show("#/room?act=herd");
  await expect(projector.getByRole("listitem").first()).toContainText("clap");
  await expectFit(projector);
});
