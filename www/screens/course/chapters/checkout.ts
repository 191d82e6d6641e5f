import type { CheckoutFact } from "#core";
import { text } from "#messages/course-checkout";
import { checkoutFaultViews, checkout as checkoutLab, checkoutSides } from "../../../labs/checkout";
import { payments, paymentsSides } from "../../../labs/payments";
import { type Chapter, during, experiment, type Line } from "../step";

const on = during<CheckoutFact>;
const charge: Line<CheckoutFact> = [
  "await charge(cart.total, key);",
  on("charge", "charged", "already-charged", "approved"),
];

const payThenEnqueue: Line<CheckoutFact>[] = [
  [" "],
  charge,
  ["await queue.push({ cart, key });", on("publish")],
  [" "],
];
const outbox: Line<CheckoutFact>[] = [
  ["await db.saveIntent(cart, key);", on("intent-saved")],
  charge,
  ["await db.markPaidWithOutbox(key);", on("outbox-saved", "publish")],
  ["every(3000, finishUnpaidIntents);", on("recovering")],
];

export const checkout: Chapter = {
  text: text,
  steps: [
    experiment({
      name: "three-steps",
      page: checkoutLab,
      query: "preset=sequential&b.design=pay-then-enqueue&walk-away=0",
      show: { sides: checkoutSides },
      predict: { side: "a", metric: "doubleCharged", upTo: [0] },
      text: () => text().steps["three-steps"],
    }),
    experiment({
      name: "outbox",
      flavour: "beyond",
      page: checkoutLab,
      query: "preset=textbook&customers=1&crash=0&faults=walk-away.after-charge.1.1",
      show: { diagram: checkoutFaultViews, code: { a: payThenEnqueue, b: outbox } },
      predict: { side: "a", metric: "paidNoOrder", upTo: [0] },
      text: () => text().steps.outbox,
    }),
    experiment({
      name: "exercise",
      page: payments,
      query: "preset=exercise",
      show: { sides: paymentsSides },
      predict: { side: "b", metric: "confirmed", upTo: [900, 985] },
      text: () => text().steps.exercise,
    }),
  ],
};
