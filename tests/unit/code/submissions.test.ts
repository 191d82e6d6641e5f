// The programs of tests/submissions. Each says in its first line what is particular about it.
import { describe, expect, test } from "vitest";
import { checksOf, failures } from "./grading";
import { EXERCISES, edited, submission, submissions } from "./programs";

/** The check that finds the bug of the program's first line, and the reason that it gives. */
const WRONG = {
  "retry/wrong/429-without-hint-no-wait": "backoff: no-pause",
  "retry/wrong/drops-options": "same-request: wrong-request",
  "retry/wrong/garbage-hint": "always-waits: no-pause",
  "retry/wrong/hinted-429-endless": "retry-after-extreme: endless-retries",
  "retry/wrong/ignores-cancel": "cancel: cancel-ignored",
  "retry/wrong/negative-hint": "always-waits: no-pause",
  "retry/wrong/network-error-no-wait": "backoff: no-pause",
  "retry/wrong/one-controller-for-all": "timeout: not-retried spent-signal",
  "retry/wrong/outage-returns-undefined": "attempt-limit: silent-failure",
  "retry/wrong/returns-first-answer": "transient: success-not-returned",
  "retry/wrong/throws-on-odd-hint": "always-waits: not-retried",
  "retry/wrong/unbounded-hint": "retry-after-extreme: too-early",
  "retry/wrong/waits-in-milliseconds": "backoff: no-pause",
  "retry/wrong/wrong-address": "success: wrong-request",
  "retry/wrong/zero-hint-hot-loop": "always-waits: no-pause",
  "retry/wrong/refusal-list": "client-error: retried",
  "retry/wrong/forces-json-type": "same-request: wrong-request",
  "retry/wrong/parses-no-content": "any-request: retried",
  "retry/wrong/picks-options": "any-request: option-dropped",
  "retry/wrong/writes-into-options": "any-request: threw spent-signal",
  "pay/wrong/409-is-success": "in-progress: false-success",
  "pay/wrong/claims-success-on-outage": "gives-up: false-success",
  "pay/wrong/clock-amount-key": "simultaneous-payments: key-shared",
  "pay/wrong/counter-key": "unique-keys: key-shared",
  "pay/wrong/get": "pays: not-post",
  "pay/wrong/hundred-keys": "unique-keys: key-shared",
  "pay/wrong/never-reads-the-answer": "pays: retried",
  "pay/wrong/new-key-after-409": "in-progress: charged-at-most-once key-changed",
  "pay/wrong/new-key-after-429": "gets-through: charged-at-most-once key-changed",
  "pay/wrong/reused-request": "gets-through: not-retried mistake",
  "pay/wrong/key-from-async-hash": "separate-payments: key-shared unawaited",
  "pay/wrong/new-key-on-second-round": "gives-up: charged-at-most-once key-changed",
  "pay/wrong/overlong-key": "pays: key-too-long",
  "pay/wrong/returns-on-long-hint": "receipt-or-throw: failure-not-thrown",
  "handler/wrong/charges-nothing": "charges: no-amount",
  "handler/wrong/claim-never-lapses": "crash: answered-eventually claim-held",
  "handler/wrong/in-memory": "instances: charged-at-most-once",
  "handler/wrong/no-second-look": "overlap: charged-at-most-once",
  "handler/wrong/other-statuses": "missing-key: wrong-status",
  "handler/wrong/releases-on-unknown": "failing-bank: charged-at-most-once no-key",
  "handler/wrong/throws-in-flight": "overlap: threw",
  "handler/wrong/ttl-10s": "late-retry: charged-at-most-once expired",
  "handler/wrong/keys-by-day": "late-retry: charged-at-most-once",
  "handler/wrong/replay-shortens-ttl": "late-retry: reached-bank-again expired",
  "handler/wrong/replays-only-the-id": "instances: replay-differs",
  "handler/wrong/short-hash": "whole-key: confirmed-means-charged",
  "webhook/wrong/claims-the-version": "applies: no-event-lost",
  "webhook/wrong/fire-and-forget": "crash: no-event-lost",
  "webhook/wrong/inflight-200": "overlapping-events: no-event-lost",
  "webhook/wrong/marks-before-applying": "failing-apply: no-event-lost",
  "webhook/wrong/one-version-for-all-orders": "applies: no-event-lost",
  "webhook/wrong/skips-when-unsigned": "forgeries: no-forged-event",
  "webhook/wrong/swallows-failure": "failing-apply: no-event-lost",
  "webhook/wrong/writes-before-verifying": "forgeries: no-event-lost",
  "webhook/wrong/one-table": "overlapping-events: applied-at-most-once",
  "webhook/wrong/goes-on-without-lock": "simultaneous: applied-at-most-once",
  "checkout/wrong/constant-key": "customers: key-shared",
  "checkout/wrong/never-done": "restart: finished-work-repeated",
  "checkout/wrong/no-cart": "completes: order-without-cart",
  "checkout/wrong/one-row": "busy-crash: payment-ends-with-order",
  "checkout/wrong/three-emails": "completes: emailed-twice",
  "checkout/wrong/gives-up-recovering": "failing-steps: payment-ends-with-order",
  "checkout/wrong/recovering-flag": "failing-steps: payment-ends-with-order",
  "checkout/wrong/rows-by-cart": "busy-crash: order-is-emailed",
};

const TIMED = `{ ...options, signal: AbortSignal.any([AbortSignal.timeout(5000), options?.signal].filter(Boolean)) }`;
const KEYED: [string, string] = ["processPayment(req.body)", "processPayment(req.body, key)"];

/**
 * Apart from their style, most of these share a bug with a wrong program, such as a claim that never
 * lapses. Each lists the checks that this costs it, and the edits that mend it and keep the style.
 */
const STYLE: Record<string, [string[], ...[string, string][]]> = {
  "retry/style/trial-call": [
    ["retry-after-extreme", "always-waits", "timeout", "cancel"],
    ["fetch(url, options)", `fetch(url, ${TIMED})`],
    ["if (i == 5)", "if (i == 5 || options.signal?.aborted)"],
    ["|| i == 5))", "|| i == 5 || ra(res) > 60000))"],
    ["(res ? ra(res) : 0)", "(res && ra(res) > 0 ? ra(res) : 0)"],
  ],
  "retry/style/url-object": [
    ["retry-after-extreme", "timeout"],
    ["fetch(target, options)", `fetch(target, ${TIMED})`],
    ["if (n >= 5 || !AGAIN", "if (n >= 5 || hint > 60000 || !AGAIN"],
  ],
  "pay/style/trial-call": [
    [
      ...["exact-request", "in-progress", "retry-after-seconds", "retry-after-date"],
      ...["retry-after-extreme", "timeout", "receipt-or-throw"],
    ],
    ["headers: {", 'headers: { "Content-Type": "application/json",'],
    ['method: "POST",', 'method: "POST", signal: AbortSignal.timeout(5000),'],
    [
      "res.status);\n",
      `res.status);
      const header = res?.headers.get("retry-after");
      const hint = header * 1000 || Date.parse(header) - Date.now();
      if (hint > 60000) break;
      if (hint > 0) await nap(hint);`,
    ],
  ],
  "handler/style/express-res": [["failing-bank", "crash"], KEYED],
  "handler/style/key-format": [["failing-bank", "crash"], KEYED],
  "handler/style/trial-calls": [
    ["failing-bank", "crash"],
    KEYED,
    ["claim(key)", "claim(key, { ttl: 30 })"],
  ],
  "checkout/style/trial-after-recovery": [[]],
};

describe.each(EXERCISES)("%s", (exercise) => {
  test.each(submissions(exercise, "right"))("%s passes", async (path) => {
    expect(await failures(exercise, submission(path))).toEqual({});
  });

  test.each(submissions(exercise, "wrong"))("%s fails for its bug", async (path) => {
    const [check, reason] = WRONG[path].split(": ");
    expect(await failures(exercise, submission(path), { checks: [check] })).toEqual({
      [check]: reason,
    });
  });

  for (const path of submissions(exercise, "style")) {
    test(`${path} loses nothing for its style`, async () => {
      const [lost, ...mends] = STYLE[path];
      expect(Object.keys(await failures(exercise, submission(path)))).toEqual(lost);
      const basic = checksOf(exercise).filter(({ level }) => level === "basic");
      expect(basic.filter(({ name }) => lost.includes(name))).toEqual([]);
      if (lost.length > 0) {
        expect(await failures(exercise, edited(submission(path), ...mends))).toEqual({});
      }
    });
  }
});
