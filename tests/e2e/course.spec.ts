import { expect } from "@playwright/test";
import { goal, linkTo, MAIN_PATH, nextLink, ROUNDS, sentence, solve } from "./course";
import { withFirefox } from "./firefox";
import { expectAccessible, open, settled, test } from "./page";

test.describe.configure({ mode: "parallel" });

const named = (level) => ROUNDS.find((round) => round.level === level);
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const saved = (page) =>
  page.evaluate(() => JSON.parse(localStorage["riprova.course"] ?? "{}").value?.rounds ?? {});

/** Whatever tells the story must be whole, inside the window and inside its card. */
const outOfSight = (page) =>
  page.evaluate(() => {
    const root = document.documentElement;
    const parts =
      ".chip, .sheet-of-paper > b, .big-figure, .choice, .level-foot, .level-actions > *, .goal";
    const hidden = [...document.querySelectorAll(parts)].filter((part) => {
      const box = part.getBoundingClientRect();
      const frame = (part.closest(".sheet-of-paper, .card") ?? root).getBoundingClientRect();
      const [right, bottom] = [
        Math.min(frame.right, innerWidth),
        Math.min(frame.bottom, innerHeight),
      ];
      const isOutside =
        box.left < frame.left - 1 ||
        box.right > right + 1 ||
        box.top < frame.top - 1 ||
        box.bottom > bottom + 1;
      return box.width > 0 && isOutside;
    });
    const scrolls = root.scrollHeight > innerHeight || root.scrollWidth > innerWidth;
    return [...hidden.map((part) => part.textContent), ...(scrolls ? ["the page scrolls"] : [])];
  });

test("the home page shows a payment go wrong, and then go right with a key", async ({ page }) => {
  await open(page, "#/");
  await expect(page.locator(".hero-moral")).toContainText(
    "The order was €96, and the bank took €192",
  );
  await press(page, "With a key");
  await expect(page.locator(".hero-moral")).toContainText("the bank took €96");
  await expect(page.locator("[data-level][data-kind]:not([data-optional])")).toHaveCount(
    MAIN_PATH.length,
  );
});

test("a message waits for the learner, and the verdict waits for the picture", async ({ page }) => {
  await open(page, "#/course");
  await page.locator("[data-move=pay]").press("Enter");
  await expect(page.locator("[data-move=cut]")).toBeFocused();
  await page.locator("[data-move=pass]").click();
  await expect(page.locator("[data-fate=held]")).toContainText("201");
  await page.keyboard.press("Enter");
  await expect(goal(page)).toHaveAttribute("data-met", "true");
  expect(await page.locator("[data-actor=bank] b").allTextContents()).toEqual(["−€96", "−€96"]);
  await expect(sentence(page)).toContainText("the bank took €192");
  await expect(nextLink(page)).toBeFocused();
  await expect(page).toHaveURL(/moves=pay,pass,cut/);
});

const PLAYERS = [
  {
    name: "by keyboard, in English",
    lang: "en",
    act: (control) => control.press("Enter"),
    use: {},
  },
  {
    name: "by touch at 360×640, in Italian",
    lang: "it",
    act: (control) => control.tap(),
    use: { viewport: { width: 360, height: 640 }, hasTouch: true, colorScheme: "dark" },
  },
];

for (const { name, lang, act, use } of PLAYERS) {
  test.describe(() => {
    test.use({ ...use, contextOptions: { reducedMotion: "reduce" } });

    test(`the whole course is played ${name}, and each last frame holds its story`, async ({
      page,
    }) => {
      test.slow();
      await open(page, `#/?lang=${lang}`);
      await act(page.locator(".pitch .primary"));
      for (const [index, round] of ROUNDS.entries()) {
        const isFirst = ROUNDS[index - 1]?.level !== round.level;
        if (page.url().includes("finish"))
          await page.evaluate((hash) => location.assign(hash), linkTo(round));
        await expect(goal(page)).toHaveAttribute("data-goal", round.name);
        if (round.kind !== "write")
          expect.soft(await outOfSight(page), `${linkTo(round)}, at first`).toEqual([]);
        await solve(page, round, act);
        await settled(page);
        if (round.kind !== "write") expect.soft(await outOfSight(page), linkTo(round)).toEqual([]);
        await expect(sentence(page)).not.toContainText(/undefined|NaN|\[\w+:/);
        if (isFirst) await expectAccessible(page);

        const here = page.url();
        await act(nextLink(page));
        await expect(page).not.toHaveURL(here);
        if (page.url().includes("at-work")) {
          await expect(page.locator("pre").first()).toContainText(/\S/);
          await act(page.locator(".at-work a.primary"));
          await expect(page).not.toHaveURL(/at-work/);
        }
      }
      await page.reload();
      await expect(page.locator("h1")).toHaveText(/You have finished|Hai finito/);
      await expect(page.locator("[data-ideas=mastered] [data-level=outbox]")).toBeVisible();
      await expect(page.locator("[data-ideas=revisit] [data-level=safe-to-repeat]")).toBeVisible();
    });
  });
}

test.describe("with less motion, so that each run opens finished", () => {
  test.use({ contextOptions: { reducedMotion: "reduce" } });

  test("a wrong line is replayed with its own sentence, and lines can be dragged", async ({
    page,
  }) => {
    await open(page, "#/course?step=new-key");
    await page.locator("[data-line=random]").dragTo(page.locator('[data-slot="1"]'));
    await page.locator(".run").click();
    await expect(sentence(page)).toContainText("every attempt makes a new key");
    await expect(page.locator("[data-fate=lost]")).toContainText("201");
    await expect(page.locator("[data-actor=server] b")).toHaveCount(2);
    await page.locator('[data-slot="1"]').dragTo(page.locator('[data-slot="0"]'));
    await page.locator(".run").click();
    await expect(goal(page)).toHaveAttribute("data-met", "true");
    await expect(page.locator("[data-actor=server] b")).toHaveCount(1);
    expect(await saved(page)).toEqual({
      "new-key/new-key": {
        seed: 1,
        first: "none,random",
        wrong: ["none,random"],
        won: "random,none",
        helped: false,
      },
    });
  });

  test("an answer that came by link or by hint is not the learner's own", async ({ page }) => {
    const crash = named("crash");
    await open(page, linkTo(crash, crash.solution));
    await expect(goal(page)).toHaveAttribute("data-met", "true");
    expect((await saved(page))["crash/crash"]).toEqual({ seed: 1, wrong: [], helped: true });

    await open(page, "#/course?step=early-2xx");
    await press(page, "Hint");
    await expect(sentence(page)).toContainText("Hint:");
    await solve(page, named("early-2xx"), (control) => control.click());
    await open(page, "#/");
    await expect(page.locator("[data-level=early-2xx]")).toContainText("solved with help");
    await expect(page.locator("[data-level=crash]")).toContainText("not solved by you yet");
  });

  test("a clicker shows each move, goes on and back, and records nothing", async ({ page }) => {
    await open(page, "#/course?seed=7");
    await press(page, "Presenter mode");
    for (const moves of ["pay", "pay,pass", "pay,pass,cut"]) {
      await page.keyboard.press("PageDown");
      await expect(page).toHaveURL(new RegExp(`moves=${moves}$`));
    }
    await expect(goal(page)).toHaveAttribute("data-met", "true");
    await page.keyboard.press("PageDown");
    await expect(page).toHaveURL(/round=once&seed=7/);
    await page.keyboard.press("PageUp");
    await expect(goal(page)).toHaveAttribute("data-goal", "twice");
    await page.locator("[data-move=pay]").click();
    await page.locator("[data-move=cut]").click();
    await expect(sentence(page)).toContainText("Not yet");
    expect(await saved(page)).toEqual({});
  });

  test("released progress opens, and a reset can be undone", async ({ page }) => {
    await open(page, "#/");
    await page.evaluate(() => {
      localStorage["riprova.course"] =
        '{"version":1,"value":{"lost-response":true,"new-key":false}}';
    });
    await page.reload();
    await expect(page.locator("[data-level=lost-response]")).toContainText("solved unaided");
    await press(page, "Reset my progress");
    await expect(page.locator(".pitch .primary")).toHaveText("Start playing");
    await press(page, "Undo the reset");
    await expect(page.locator(".pitch .primary")).toHaveAttribute("href", /step=keys/);
  });

  test("the course works where storage is blocked", async ({ page }) => {
    await page.addInitScript(() =>
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("blocked", "SecurityError");
        },
      }),
    );
    await open(page, "#/course");
    await solve(page, ROUNDS[0], (control) => control.click());
    await page.getByRole("link", { name: "Learn" }).click();
    await expect(page.locator(".pitch .primary")).toHaveText("Carry on");
  });

  test("a Write level is met by the basic checks, and the model solution earns nothing", async ({
    page,
  }) => {
    await open(page, "#/course?step=write-handler");
    await press(page, "Run");
    await expect(sentence(page)).toContainText("The next check to pass");
    await press(page, "Show solution");
    await press(page, "Run");
    await expect(goal(page)).toHaveAttribute("data-met", "true");
    expect(await saved(page)).toEqual({
      "write-handler/write-handler": { seed: 1, wrong: [], helped: true },
    });
  });

  test("a move that nobody could make is refused by name", async ({ page }) => {
    for (const query of [
      "step=race&moves=3",
      "step=new-key&moves=random,random",
      "step=outbox&moves=constructor",
    ]) {
      await open(page, `#/course?${query}`);
      await expect(page.getByRole("alert")).toContainText("is not a move");
    }
  });
});

test("the answer key holds what the class sees with that seed, and the worksheet does not", async ({
  page,
}) => {
  await open(page, "#/course?step=keys&moves=100&seed=7");
  const doubled = await page
    .locator("[data-side=a] [data-metric=doubleCharged]")
    .getAttribute("data-value");
  const number = await page.locator(".trail-level b").textContent();
  await open(page, "#/answers?seed=7");
  await expect(page.locator("[data-step=keys]")).toContainText(`${doubled} people paid twice`);
  await expect(page.locator("[data-step=keys] h2")).toContainText(number);
  await open(page, "#/worksheet?seed=7");
  await expect(page.locator("[data-step]")).toHaveCount(MAIN_PATH.length);
  await expect(page.locator(".answer")).toHaveCount(0);
});

test("a level of each kind plays in Firefox", () =>
  withFirefox(async (firefox) => {
    for (const round of ["race", "new-key", "keys"].map(named)) {
      await firefox.goto(linkTo(round, round.solution));
      expect(await firefox.attribute("[data-met=true]", "data-goal")).toBe(round.name);
    }
  }));
