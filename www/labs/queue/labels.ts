// A message's trace, in words.
import type { QueueFact } from "#core";
import { bilingual } from "../../i18n/language";
import { type Wording, word } from "../../i18n/wording";
import type { DiagramLabels, Label } from "../../ui/sequence/labels";
import { brokerLabel, ERRORS } from "./broker";
import { text } from "./strings";

const words = bilingual(
  {
    publish: "send",
    processed: "processed",
    skipped: "seen before: skips",
    stuck: "and so on for ever",
  },
  {
    publish: "invia",
    processed: "elaborato",
    skipped: "già visto: salta",
    stuck: "e così all'infinito",
  },
);

const LABELS: Wording<QueueFact, Label> = {
  publish: () => ["request", words().publish],
  queue: ({ event }) => brokerLabel(event),
  processed: () => ["good", words().processed],
  skipped: () => ["good", words().skipped],
  failed: ({ error }) => ["fault", ERRORS[error]],
  "on-call": ({ action }) => ["wait", text().moves[action]],
  stuck: () => ["bad", words().stuck],
};

const describe: DiagramLabels<QueueFact>["describe"] = (fact, { subject }) => {
  const [tone, label] = word(LABELS, fact);
  return [tone, fact.type === "on-call" ? label : `#${subject} ${label}`];
};

export const labels = bilingual<DiagramLabels<QueueFact>>(
  {
    lanes: { producer: "Producer", queue: "Queue", consumer: "Consumers" },
    steps: { "before-work": "before the work", "after-work": "after the work" },
    describe,
  },
  {
    lanes: { producer: "Producer", queue: "Coda", consumer: "Consumer" },
    steps: { "before-work": "prima del lavoro", "after-work": "dopo il lavoro" },
    describe,
  },
);
