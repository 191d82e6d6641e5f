import { text } from "#messages/course-keys";
import { payments, paymentsFaultViews, paymentsSides } from "../../../labs/payments";
import type { PaymentsLab } from "../../../labs/payments/types";
import { type Chapter, type Experiment, experiment } from "../step";
import { claim, client, lookup } from "./payment-code";

export const ONE_PAYMENT = "payments=1&lose-request=0&lose-response=0";
export const LOST_RESPONSE = `${ONE_PAYMENT}&faults=lose.response.1.1&a.key=none`;

const chargesOnA: Experiment<PaymentsLab>["predict"] = {
  side: "a",
  metric: "charges",
  upTo: [0, 1],
};

export const keys: Chapter = {
  text: text,
  steps: [
    experiment({
      name: "lost-response",
      page: payments,
      query: LOST_RESPONSE,
      show: {
        diagram: paymentsFaultViews,
        code: {
          a: client(" ", "send(amount)"),
          b: client("const key = crypto.randomUUID();", "send(amount, key)"),
        },
      },
      predict: chargesOnA,
      text: () => text().steps["lost-response"],
    }),
    experiment({
      name: "keys",
      flavour: "goal",
      page: payments,
      query: "preset=lost-responses",
      show: { sides: paymentsSides },
      predict: { side: "a", metric: "doubleCharged", upTo: [5, 40] },
      text: () => text().steps.keys,
    }),
    experiment({
      name: "new-key",
      flavour: "beyond",
      page: payments,
      query: `${ONE_PAYMENT}&faults=lose.response.1.1&a.key=per-attempt`,
      show: {
        diagram: paymentsFaultViews,
        code: {
          a: client("const key = () => crypto.randomUUID();", "send(amount, key())"),
          b: client("const key = crypto.randomUUID();", "send(amount, key)"),
        },
      },
      predict: chargesOnA,
      text: () => text().steps["new-key"],
    }),
    experiment({
      name: "race",
      flavour: "beyond",
      page: payments,
      query: `${ONE_PAYMENT}&preset=race&charge-max-ms=300&faults=duplicate.request.1.1`,
      show: {
        diagram: paymentsFaultViews,
        code: { a: lookup, b: claim("processPayment(body, key)") },
      },
      predict: chargesOnA,
      text: () => text().steps.race,
    }),
    experiment({
      name: "crash",
      flavour: "beyond",
      page: payments,
      query: `${ONE_PAYMENT}&key=stable&faults=crash.after-charge.1.1&a.forward-key=off&b.forward-key=on`,
      show: {
        diagram: paymentsFaultViews,
        code: { a: claim("processPayment(body)"), b: claim("processPayment(body, key)") },
      },
      predict: chargesOnA,
      text: () => text().steps.crash,
    }),
    {
      name: "which-key",
      flavour: "question",
      page: payments,
      options: ["key=per-attempt", "store=atomic", "store=lookup"].map(
        (design) => `${design}&charge-min-ms=200&charge-max-ms=2000`,
      ),
      metric: "doubleCharged",
      best: "least",
      text: () => text().steps["which-key"],
    },
  ],
};
