import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test as base, expect, type Page } from "@playwright/test";
import { CALM, execute, INSTANT, type Server, startServer } from "../cli/riprova.ts";
import { withFirefox } from "./firefox.ts";
import { expectAccessible } from "./page.ts";

const test = base.extend<{ serve: (...flags: string[]) => Promise<Server> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async serve({}, use) {
    let server: Server | undefined;
    await use(async (...flags) => (server = await startServer(flags)));
    server?.stop();
  },
});

/** Every charge loses its response, so a client uses all five attempts. */
const DROP_ALL = ["--lose-request", "0", "--lose-response", "1", ...INSTANT];

const metric = (page: Page, name: string) => page.locator(`[data-metric=${name}]`);
const verdict = (page: Page) => page.locator("[data-verdict]");
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

test("without a server, the lab names the command and asks nobody", async ({ page }) => {
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto("#/live");
  await expect(page.getByLabel("Command")).toHaveValue("npm start");
  expect(requests.filter((url) => url.startsWith("http"))).toEqual([]);
});

test("the page's client pays once with a key", async ({ page, serve }) => {
  const server = await serve("--seed", "3", "--retry-after-s", "0");
  await page.goto(`${server.url}#/live`);
  await press(page, "Pay 5 at once");
  await expect(metric(page, "confirmed")).toHaveAttribute("data-value", "5");
  await expect(metric(page, "charges")).toHaveAttribute("data-value", "5");
  await expect(metric(page, "total")).toHaveText("€60");
  await expect(verdict(page)).toContainText("Yes: 5 payments, each charged once");
  await expect(verdict(page)).toContainText("now try your own client");
});

test("without a key each attempt is charged, and the browser adds none", async ({
  page,
  serve,
}) => {
  const server = await serve(...DROP_ALL);
  await page.goto(`${server.url}#/live`);
  await press(page, "No key");
  await press(page, "Pay");
  await expect(metric(page, "confirmed")).toContainText(/1\sunconfirmed/);
  expect((await server.ledger()).count).toBe(5);
  await expect(page.locator("[data-remark=charged-again]")).toHaveText("Charged 5 times");
  await expect(page.locator("[data-remark=no-key]")).toBeVisible();
  await expect(page.locator("[data-remark=no-backoff]")).toHaveCount(0);
  await expect(page.getByRole("cell", { name: "repeat" })).toHaveCount(4);
  await expect(verdict(page)).toContainText("No: 1 payment was charged more than once");
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    await expectAccessible(page);
  }
});

test("in Firefox, five dropped attempts with a key make one charge", async ({ serve }) => {
  const server = await serve(...DROP_ALL);
  await withFirefox(async (firefox) => {
    await firefox.goto(`${server.url}#/live?lang=en`);
    await firefox.click(".live-sender .primary");
    const beliefs = () => firefox.text("[data-metric=confirmed]");
    await expect.poll(beliefs).toMatch(/1\sunconfirmed/);
  });
  expect(await server.live()).toMatchObject({ requests: 5, ledger: { count: 1 } });
});

test("a hasty client is told so, and its key stays text", async ({ page, serve }) => {
  const server = await serve("--lose-request", "1", "--retry-after-s", "60");
  const key = "<b id=bold>[bad:key]</b>";
  const init = { method: "POST", headers: { "Idempotency-Key": key }, body: '{"importo": 1}' };
  await fetch(server.payments, init);
  await fetch(server.payments, init);
  await page.goto(`${server.url}#/live?lang=it`);
  await expect(page.locator("[data-remark=early]")).toContainText("prima del Retry-After");
  await expect(page.locator(".live-name bdi")).toHaveText(key);
  await expect(page.locator("#bold")).toHaveCount(0);
});

test("what the page offers to copy and to save runs", async ({ page, serve }) => {
  const server = await serve(...CALM, ...INSTANT);
  await page.goto(`${server.url}#/live`);
  await press(page, "bash, zsh");
  await execute("bash", ["-c", await page.getByLabel("Command").inputValue()]);
  await expect(verdict(page)).toHaveAttribute("data-verdict", "untested");
  await expect(verdict(page)).toContainText("No fault has made curl retry");

  await press(page, "No key");
  await press(page, "Node");
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Save")]);
  await expect(page.getByText(`node ${file.suggestedFilename()}`)).toBeVisible();
  const path = test.info().outputPath(file.suggestedFilename());
  await file.saveAs(path);
  await execute(process.execPath, [path]);
  await expect(verdict(page)).toContainText("Only by luck: 1 payment had no key");
});

test("a new key on each retry is named as the cause", async ({ page, serve }) => {
  const server = await serve("--seed", "2", ...INSTANT);
  for (let orderId = 1; orderId <= 20; orderId++) {
    const body = JSON.stringify({ amount: 100, orderId });
    for (let paid = false; !paid; ) {
      const headers = { "Idempotency-Key": crypto.randomUUID() };
      const reply = await fetch(server.payments, { method: "POST", headers, body }).catch(() => {});
      paid = reply?.ok === true;
    }
  }
  const extra = (await server.ledger()).count - 20;
  await page.goto(`${server.url}#/live`);
  await expect(verdict(page)).toContainText(`(${extra} charges too many)`);
  await expect(verdict(page)).toContainText("came again under a new key");
  await expect(verdict(page)).not.toContainText("guess");
  await expect(page.locator("[data-repeat=known]")).toHaveCount(extra);
});

test("Reset gets past slow payments, and clears the page's own tally", async ({ page, serve }) => {
  const server = await serve(...CALM, "--charge-min-ms", "600s", "--charge-max-ms", "600s");
  await page.goto(`${server.url}#/live`);
  for (let batch = 0; batch < 3; batch++) await press(page, "Pay 5 at once");
  await expect(metric(page, "confirmed")).toContainText(/15\sunder way/);
  await expect(verdict(page)).toContainText("5 payments are still open");
  await press(page, "Reset");
  await expect(verdict(page)).toHaveAttribute("data-verdict", "nothing-yet");
  await expect(metric(page, "confirmed")).toContainText("Rust client");

  // A reset from elsewhere does the same.
  await server.configure({ "charge-min-ms": 0, "charge-max-ms": 0 });
  await press(page, "Pay");
  await expect(metric(page, "confirmed")).toHaveAttribute("data-value", "1");
  expect((await server.live()).requests).toBe(1);
  await fetch(`${server.url}api/reset`, { method: "POST" });
  await expect(metric(page, "confirmed")).toHaveAttribute("data-value", "0");
});

test("the controls change the server, and the lab notices when it stops", async ({
  page,
  serve,
}) => {
  const server = await serve(...CALM);
  await page.goto(`${server.url}#/live`);
  await press(page, "Pay");
  await expect(metric(page, "charges")).toHaveAttribute("data-value", "1");
  await page.getByLabel("Refused requests").press("End");
  await page.getByLabel("Fastest charge").press("End");
  await expect
    .poll(async () => (await server.live()).settings)
    .toMatchObject({ "lose-request": 1, "charge-min-ms": 5000, "charge-max-ms": 5000 });
  await press(page, "Reset");
  await expect(metric(page, "charges")).toHaveAttribute("data-value", "0");
  server.stop();
  await expect(page.getByText("The server has stopped answering")).toBeVisible();
});

test("a learner's page on another port reads Retry-After, but not the ledger", async ({
  page,
  serve,
}) => {
  const server = await serve("--lose-request", "1", "--retry-after-s", "7");
  const own = createServer((_, response) => response.end("mine")).listen(0, "127.0.0.1");
  await once(own, "listening");
  await page.goto(`http://localhost:${(own.address() as AddressInfo).port}/`);
  own.close();
  const seen = await page.evaluate(async (url) => {
    const headers = { "Idempotency-Key": "k", "Content-Type": "application/json" };
    const paid = await fetch(`${url}api/pagamenti`, {
      method: "POST",
      headers,
      body: '{"importo":1}',
    });
    const ledger = await fetch(`${url}api/ledger`).catch(() => "blocked");
    return [paid.headers.get("Retry-After"), ledger];
  }, server.url);
  expect(seen).toEqual(["7", "blocked"]);
});
