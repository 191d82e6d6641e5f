// What the HTTP labs say about JavaScript and about real clients, checked against both.
import ky from "ky";
import Stripe from "stripe";
import { afterEach, expect, test, vi } from "vitest";
import { report, toQuery } from "../../cli/core.ts";

afterEach(() => vi.useRealTimers());

test("parseInt and the timer do what the calculator says", () => {
  const values = ["30", "030", "0", "0.503", "-1", "+5", "1e3", "0x1F", "0x", "12 s", "soon", ""];
  const ignore = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  for (const value of [...values, "2147483", "2147484", "Sun, 06 Nov 1994 08:49:37 GMT"]) {
    const { summary, detail } = report("retry-after", toQuery({ value }));
    // biome-ignore lint/correctness/useParseIntRadix: the mistake under test has none
    const parsed = Number.parseInt(value);
    const timer = setTimeout(() => {}, parsed * 1000);
    expect([detail.parsed ?? Number.NaN, summary.parseIntMs]).toEqual([parsed, timer._idleTimeout]);
    clearTimeout(timer);
  }
  ignore.mockRestore();
});

const CLIENTS = {
  ky: (fetch) => ky("http://shop.invalid/", { fetch }),
  "stripe-node": (fetch) =>
    new Stripe("sk_test_example", {
      httpClient: Stripe.createFetchHttpClient(fetch),
      telemetry: false,
    }).balance.retrieve(),
};

test.each(Object.entries(CLIENTS))("%s retries when its preset says", async (client, send) => {
  vi.useFakeTimers({ now: 0, toFake: ["setTimeout", "clearTimeout", "Date"] });
  const sentUs = [];
  let over = false;
  send(async () => {
    sentUs.push(Date.now() * 1000);
    return Response.json({ error: {} }, { status: 500 });
  }).catch(() => {
    over = true;
  });
  while (!over) {
    await new Promise(setImmediate);
    await vi.advanceTimersByTimeAsync(50);
  }
  const { retries } = report("schedule", toQuery({ client })).detail;
  const sinceFirstUs = sentUs.slice(1).map((atUs) => atUs - sentUs[0]);
  expect(sinceFirstUs).toEqual(retries.map((retry) => retry.earliestUs));
  expect(sinceFirstUs).toEqual(retries.map((retry) => retry.latestUs));
});
