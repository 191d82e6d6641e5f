import type { WebhookFact } from "#core";
import { text } from "#messages/course-webhooks";
import { webhook, webhookFaultViews, webhookSides } from "../../../labs/webhook";
import { type Chapter, during, experiment, type Line } from "../step";

const on = during<WebhookFact>;
const verify: Line<WebhookFact> = [
  'if (!verifySignature(req)) throw new Error("Forged");',
  on("deliver"),
];
const store: Line<WebhookFact> = [
  "await saveToInbox(req.body);",
  (event) =>
    on("stored", "duplicate-ignored")(event) ||
    event.point?.site.startsWith("before-store") === true,
];
const answer: Line<WebhookFact> = ["res.sendStatus(200);", on("answered")];
const process: Line<WebhookFact> = ["await applyInbox();", on("applied")];

const QUIET = "lose-request=0&lose-response=0&duplicate=0&late=0&tamper=0&replay=0";

export const webhooks: Chapter = {
  text: text,
  steps: [
    experiment({
      name: "duplicates",
      flavour: "mistake",
      page: webhook,
      query: "preset=duplicates&tamper=0&replay=0",
      show: { sides: webhookSides },
      predict: { side: "a", metric: "appliedTwice", upTo: [0] },
      text: () => text().steps.duplicates,
    }),
    experiment({
      name: "replay",
      flavour: "beyond",
      page: webhook,
      query: "preset=replay",
      show: { sides: webhookSides },
      predict: { side: "a", metric: "appliedReplay", upTo: [0] },
      text: () => text().steps.replay,
    }),
    experiment({
      name: "early-2xx",
      flavour: "beyond",
      page: webhook,
      query: `preset=early-2xx&orders=1&events=1&crash=0&${QUIET}&faults=crash.before-store.1.1`,
      show: {
        diagram: webhookFaultViews,
        code: { a: [verify, answer, store, process], b: [verify, store, answer, process] },
      },
      predict: { side: "a", metric: "applied", upTo: [0] },
      text: () => text().steps["early-2xx"],
    }),
    {
      name: "which-defence",
      flavour: "question",
      page: webhook,
      options: [
        "verify=on&dedupe=off&answer=after-processing",
        "verify=off&dedupe=off&answer=after-storing",
        "verify=off&dedupe=on&answer=after-processing",
      ].map((receiver) => `${receiver}&skip-stale=off&tamper=0&replay=0`),
      metric: "appliedTwice",
      best: "least",
      text: () => text().steps["which-defence"],
    },
  ],
};
