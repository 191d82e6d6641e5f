// A message's trace, in words.

import type { QueueFact } from "#core";
import { text } from "#messages/queue";
import { type Wording, word } from "../../i18n/wording";
import { brokerLabel, ERRORS } from "../../lab-kit/broker-labels";
import type { DiagramLabels, Label } from "../../ui/sequence/labels";

const LABELS: Wording<QueueFact, Label> = {
  publish: () => ["request", text().facts.publish],
  queue: ({ event }) => brokerLabel(event),
  processed: () => ["good", text().facts.processed],
  skipped: () => ["good", text().facts.skipped],
  failed: ({ error }) => ["fault", ERRORS[error]],
  "on-call": ({ action }) => ["wait", text().moves[action]],
  stuck: () => ["bad", text().facts.stuck],
};

const describe: DiagramLabels<QueueFact>["describe"] = (fact, { subject }) => {
  const [tone, label] = word(LABELS, fact);
  return [tone, fact.type === "on-call" ? label : `#${subject} ${label}`];
};

export const labels = (): DiagramLabels<QueueFact> => ({ ...text().diagram, describe });
