import { text } from "#messages/course-retries";
import { herd, herdSides } from "../../../labs/herd";
import { http, httpSides } from "../../../labs/http";
import { payments, paymentsFaultViews } from "../../../labs/payments";
import { type Chapter, experiment } from "../step";
import { ONE_PAYMENT } from "./keys";
import { client } from "./payment-code";
import { retryQuizzes } from "./retry-quizzes";

const loop = (attempts: number) =>
  client("const key = crypto.randomUUID();", "send(amount, key)", attempts);

export const retries: Chapter = {
  text: text,
  steps: [
    experiment({
      name: "loop",
      page: payments,
      query: `${ONE_PAYMENT}&key=stable&a.attempts=3&faults=lose.request.1.1,lose.request.1.2,lose.request.1.3`,
      show: { diagram: paymentsFaultViews, code: { a: loop(3), b: loop(5) } },
      predict: { side: "a", metric: "confirmed", upTo: [0] },
      text: () => text().steps.loop,
    }),
    experiment({
      name: "no-backoff",
      flavour: "mistake",
      page: herd,
      query: "a.backoff=immediate&b.backoff=exponential",
      show: { sides: herdSides },
      predict: { side: "a", metric: "served", upTo: [75, 150] },
      text: () => text().steps["no-backoff"],
    }),
    experiment({
      name: "jitter",
      flavour: "goal",
      page: herd,
      query: "preset=jitter",
      show: { sides: herdSides },
      predict: { side: "b", metric: "served", upTo: [130, 180] },
      text: () => text().steps.jitter,
    }),
    experiment({
      name: "retry-4xx",
      flavour: "mistake",
      page: http,
      query: "preset=retry-everything&clients=20",
      show: { sides: httpSides },
      predict: { side: "a", metric: "wasted", upTo: [0, 7] },
      text: () => text().steps["retry-4xx"],
    }),
    experiment({
      name: "retry-after",
      flavour: "beyond",
      page: herd,
      query: "preset=retry-after",
      show: { sides: herdSides },
      predict: { side: "a", metric: "served", upTo: [120, 180] },
      text: () => text().steps["retry-after"],
    }),
    experiment({
      name: "overload",
      flavour: "beyond",
      page: herd,
      query: "preset=budget",
      show: { sides: herdSides },
      predict: { side: "a", metric: "recovered", upTo: [0] },
      text: () => text().steps.overload,
    }),
    ...retryQuizzes,
  ],
};
