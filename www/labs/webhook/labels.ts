// An order's trace, in words.

import type { WebhookFact } from "#core";
import { text } from "#messages/webhook";
import type { DiagramLabels } from "../../ui/sequence/labels";
import type { Tone } from "../../ui/tones";

const TONES: Record<WebhookFact["type"], Tone> = {
  deliver: "request",
  tamper: "bad",
  replay: "bad",
  answered: "good",
  "timed-out": "wait",
  waits: "wait",
  acknowledged: "muted",
  "gave-up": "fault",
  stuck: "bad",
  rejected: "fault",
  stored: "muted",
  "duplicate-ignored": "retry",
  "stale-ignored": "wait",
  resumed: "muted",
  applied: "good",
};

function factWords(fact: WebhookFact): string {
  const { facts, statuses } = text();
  switch (fact.type) {
    case "answered":
      return facts.answered(fact);
    case "waits":
      return facts.waits(fact);
    case "rejected":
      return facts.rejected({ tooOld: fact.rejection === "too-old" });
    default:
      return facts[fact.type]({ event: statuses[fact.event.status] });
  }
}

const describe: DiagramLabels<WebhookFact>["describe"] = (fact, { point, shape }) => {
  const isRetry = fact.type === "deliver" && point !== undefined && !point.site.endsWith(".1");
  const isRefusal = fact.type === "answered" && fact.status >= 300;
  const isToForger = shape.type === "message" && shape.to === "forger";
  const tone = isRetry ? "retry" : isRefusal ? "muted" : isToForger ? "bad" : TONES[fact.type];
  return [tone, factWords(fact)];
};

export const labels = (): DiagramLabels<WebhookFact> => ({ ...text().diagram, describe });
