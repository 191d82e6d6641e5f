// Right programs pass, and each wrong one fails under the right name, for the right reason.
// The twins of the recipes make further mistakes.
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { findPython } from "../../../scripts/tools.mjs";
import { check, newFolder, program, programFile } from "./check.ts";

const PROGRAMS = { client: "client", server: "server", webhook: "receiver" };
const hasShell = process.platform !== "win32";
const UNFORCED = ["brief-race"];

async function expectSound(args: string[], skipped: string[] = []) {
  const result = await check(args);
  expect(result, result.stderr).toMatchObject({ code: 0, failed: [], skipped });
}

describe.concurrent("sound", () => {
  test("client", () => expectSound(["client", "--samples", "24", ...program("client")]));

  test.runIf(hasShell)("client in curl", () =>
    expectSound(["client", "--", "sh", programFile("client.sh")], ["jitter"]),
  );

  test("client with another header and much to say", () => {
    const flags = ["--only", "charged-once", "--key-header", "x-request-id"];
    return expectSound(["client", ...flags, ...program("client", "other-header chatty")]);
  });

  test.each(["", "waits slow-start chatty", "breaker"])("server %s", (changes) =>
    expectSound(["server", ...program("server", changes)], UNFORCED),
  );

  test("server in Python, one request at a time", () =>
    expectSound(["server", "--", findPython(), programFile("server.py")], UNFORCED));

  test("server with its own path, header, login and body", () => {
    const request = [
      "--path",
      "v2/pay",
      "--key-header",
      "X-Key",
      "--header",
      "Authorization: Bearer a:b",
    ];
    const body = ["--body", '{"cart": "{{id}}", "total": 12.5}'];
    return expectSound(["server", ...request, ...body, ...program("server", "custom")], UNFORCED);
  });

  test.each(["", "answers-first id-only", "in-sequence"])("receiver %s", (changes) =>
    expectSound(["webhook", ...program("receiver", changes)], UNFORCED),
  );

  test.each([
    ["server", "None found in 1,000 new payments"],
    ["webhook", "None found in 1,000 new events"],
  ])("%s with --tries", async (target, reason) => {
    const flags = ["--only=brief-race", "--tries=1000"];
    const result = await check([target, ...flags, ...program(PROGRAMS[target])]);
    expect(result, result.stderr).toMatchObject({ code: 0, failed: [], skipped: [] });
    expect(result.reasons).toContain(reason);
  });

  test("server with a store in memory, where `instances` is left out", () =>
    expectSound(["server", "--only=failing-bank,crash", ...program("server", "in-memory")]));

  test("server that takes only euros", () =>
    expectSound(["server", "--only=changed-payload", ...program("server", "euros-only")]));

  test("server that cannot take a whole burst at once", () =>
    expectSound(["server", "--only=overlap", ...program("server", "small-pool")]));

  test.runIf(hasShell)("server that does not survive a pause", async () => {
    const STORE = newFolder();
    const result = await check(
      ["server", "--only=brief-race", "--tries=1000", ...program("server", "dies-of-pause")],
      { STORE },
    );
    expect(result, result.stderr).toMatchObject({ code: 0, failed: [], skipped: [] });
    expect(readdirSync(STORE)).toContain("paused");
  });

  test("receiver for GitHub", () =>
    expectSound(["webhook", "--scheme", "GitHub", ...program("receiver", "github")], UNFORCED));
});

describe.concurrent("wrong", () => {
  test.each([
    ["client", "new-key", "charged-once", "had a new key"],
    ["client", "dated-body", "charged-once", "another body under the same key"],
    ["client", "two-tries", "gets-through", "only 2 attempts"],
    ["client", "always-zero", "gives-up", "exited with 0"],
    ["client", "endless no-wait", "gives-up", "After 100 attempts"],
    ["client", "always-one", "pays", "did not exit with 0"],
    ["client", "409-is-success", "in-progress", "after a 409 and exited with 0"],
    ["client", "ignores-hint", "retry-after-seconds", "asked for 3 s"],
    ["client", "ignores-date", "retry-after-date", "asked for"],
    ["client", "hurries", "always-waits", "hardly waits after a network error"],
    ["client", "no-timeout", "timeout", "give each attempt a timeout", "--deadline=2"],
    ["client", "constant-key", "separate-payments", "the same key"],
    ["client", "short-key", "unique-keys", "characters"],
    ["client", "fixed-wait", "backoff", "do not grow"],
    ["client", "no-jitter", "jitter", "come back together", "--samples=24"],
    ["server", "fixed-amount", "charges", "another amount"],
    ["server", "forgets", "replay", "after the payment was finished"],
    ["server", "bare-replay", "replay", "without the receipt"],
    ["server", "key-prefix", "distinct-keys", "by their whole key"],
    ["server", "one-bank-key", "distinct-keys", "the same key"],
    ["server", "key-optional", "missing-key", "no key reached the bank"],
    ["server", "dies-without-key", "missing-key", "exited by itself, with code 3"],
    ["server", "dies-with-bank", "failing-bank", "exited by itself, with code 1"],
    ["server", "any-payload", "changed-payload", "must get 422, and got 200"],
    ["server", "amount-only", "changed-payload", "in another currency must get 422, and got 200"],
    ["server", "get-then-set keeps-key", "overlap", "charged twice"],
    ["server", "local-lock", "overlap", "while the first request was still running"],
    ["server", "look-then-claim", "overlap", "while the first request was still running"],
    [
      "server",
      "look-then-claim-at-once saves-no-body",
      "brief-race",
      "one atomic step",
      "--tries=5000",
    ],
    ["server", "busy-is-ok", "overlap", "had not charged"],
    ["server", "trusts-bank", "failing-bank", "had not charged"],
    ["server", "declines", "failing-bank", "answered 402"],
    ["server", "never-renews", "crash", "renews any lease"],
    ["server", "renews-locally", "crash", "renews any lease"],
    ["server", "look-then-renew", "crash", "renews any lease"],
    ["server", "frees-on-409", "overlap", "nor another request free it"],
    ["server", "forgets-open-body", "failing-bank", "came with another body"],
    ["server", "keeps-key", "crash", "pass the key on"],
    ["server", "long-lease", "crash", "the answer was still 409", "--deadline=1"],
    ["webhook", "parsed-body", "applies", "raw bytes"],
    ["webhook", "no-dedupe", "duplicates", "applied twice"],
    ["webhook", "no-dedupe answers-first", "duplicates", "applied twice"],
    ["webhook", "trusting", "forgeries", "changed after signing"],
    ["webhook", "optional-signature", "forgeries", "no signature"],
    ["webhook", "optional-signature answers-first", "forgeries", "no signature"],
    ["webhook", "empty-signature", "forgeries", "an empty signature"],
    ["webhook", "no-lock", "simultaneous", "applied twice"],
    ["webhook", "look-then-lock", "simultaneous", "applied twice"],
    ["webhook", "look-then-lock", "brief-race", "one atomic step", "--tries=5000"],
    ["webhook", "locks-event", "overlapping-events", "after a newer one"],
    ["webhook", "busy-is-ok", "overlapping-events", "still not applied", "--deadline=1"],
    ["webhook", "busy-is-ok", "failing-apply", "forgotten its events", "--wait=1"],
    ["webhook", "marks-first", "failing-apply", "forgotten its events", "--wait=1"],
    ["webhook", "on-disk swallows", "failing-apply", "The effect failed", "--deadline=1"],
    ["webhook", "swallows", "failing-apply", "forgotten its events", "--wait=1"],
    ["webhook", "answers-first tries-once", "failing-apply", "forgotten its events", "--wait=1"],
  ])("%s %s fails %s", async (target, changes, name, reason, ...flags) => {
    const result = await check([
      target,
      "--only",
      name,
      ...flags,
      ...program(PROGRAMS[target], changes),
    ]);
    if (result.wasTooBusy) return expect(result.code).toBe(0);
    expect(result, result.stderr).toMatchObject({ code: 1, failed: [name] });
    expect(result.reasons).toContain(reason);
  });

  test("a rate limit that the bursts use up hides no other failure", async () => {
    const result = await check(["server", ...program("server", "rate-limit keeps-key")]);
    const expected = { code: 1, failed: ["failing-bank", "crash"], skipped: UNFORCED };
    expect(result, result.stderr).toMatchObject(expected);
  });

  test("a store in memory fails only where instances must share it", async () => {
    const result = await check(["server", ...program("server", "in-memory")]);
    expect(result, result.stderr).toMatchObject({
      code: 1,
      failed: ["instances"],
      skipped: UNFORCED,
    });
  });
});

describe.concurrent("what real time cannot settle is skipped", () => {
  test.each([
    ["client", "no-timeout", "timeout", "--wait"],
    ["client", "endless", "gives-up", "--wait"],
    ["client", "no-jitter", "jitter", "--samples 24"],
    ["client", "constant-key one-order", "separate-payments", "the same order"],
    ["client", "pid-key", "unique-keys", "only a few characters"],
    ["server", "long-lease", "crash", "--wait"],
    ["server", "", "brief-race", "--tries 5000"],
    ["server", "balance", "brief-race", "a balance", "--tries=1000"],
    ["webhook", "", "brief-race", "--tries 5000"],
  ])("%s %s: %s", async (target, changes, name, advice, ...flags) => {
    const result = await check([
      target,
      "--only",
      name,
      "--wait=1",
      ...flags,
      ...program(PROGRAMS[target], changes),
    ]);
    expect(result, result.stderr).toMatchObject({ code: 0, skipped: [name] });
    expect(result.reasons).toContain(advice);
  });

  // From outside, each of these is also a sound inbox whose worker retries an hour later.
  test.each([
    ["answers-first tries-once", "it is lost"],
    ["swallows", "it is lost"],
    ["busy-is-ok", "answer 409 to such a copy"],
    ["marks-first", "marked as seen before it was applied"],
    ["answers-first tries-once retries-at-start", "only once Riprova had restarted"],
  ])("and an event that may be lost is no pass: %s", async (changes, reason) => {
    const flags = ["--only=failing-apply", "--wait=1"];
    const result = await check(["webhook", ...flags, ...program("receiver", `on-disk ${changes}`)]);
    expect(result, result.stderr).toMatchObject({ code: 2, skipped: ["failing-apply"] });
    expect(result.reasons).toContain(reason);
  });
});
