import type { CheckoutFact } from "#core";
import { text } from "#messages/course-checkout";
import { checkoutFaultViews, checkout as checkoutLab, checkoutSides } from "../../../labs/checkout";
import { payments, paymentsSides } from "../../../labs/payments";
import { type Chapter, during, experiment, type Line } from "../step";

const on = during<CheckoutFact>;
const charge: Line<CheckoutFact> = [
  "const { id } = await pay(cart.total, key);",
  on("charge", "charged", "already-charged", "approved"),
];

const payThenEnqueue: Line<CheckoutFact>[] = [
  [" "],
  charge,
  ['const job = { type: "create-order", paymentId: id };'],
  ["await queue.push(job);", on("publish")],
  [" "],
  [" "],
  [" "],
];
const outbox: Line<CheckoutFact>[] = [
  ["await db.set(key, cart);", on("intent-saved")],
  charge,
  ['const job = { type: "create-order", paymentId: id };'],
  ["await db.transaction((tx) =>", on("outbox-saved")],
  ["  Promise.all([tx.delete(key), tx.push(job)]),", on("publish")],
  [");"],
  ["// recover() runs this again for each row left", on("recovering")],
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
