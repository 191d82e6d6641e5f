// A checkout's trace, in words.

import type { CheckoutFact } from "#core";
import { text } from "#messages/checkout";
import { word } from "../../i18n/wording";
import type { DiagramLabels } from "../../ui/sequence/labels";
import type { Tone } from "../../ui/tones";
import { brokerLabel } from "../queue/broker";

type OwnFact = Exclude<CheckoutFact, { type: "queue" }>;

const TONES: Partial<Record<OwnFact["type"], Tone>> = {
  checkout: "request",
  answered: "good",
  charge: "money",
  publish: "request",
  "send-email": "request",
  "timed-out": "wait",
  waits: "wait",
  confirmed: "good",
  "walked-away": "fault",
  "gave-up": "fault",
  stuck: "bad",
  recovering: "retry",
  "order-created": "good",
  "email-failed": "fault",
  charged: "money",
  "already-charged": "good",
  "email-sent": "good",
};

const keyed = (words: string, key: string | null): string => (key ? `${words} · ${key}` : words);

function factWords(fact: OwnFact): string {
  const { facts } = text();
  return word(
    {
      ...facts,
      checkout: ({ cents, key }) => keyed(facts.checkout({ cents }), key),
      answered: ({ answer }) => facts.answered(answer),
      charge: ({ cents, key }) => keyed(facts.charge({ cents }), key),
      approved: ({ receipt }) => facts.approved(receipt),
      "send-email": ({ key }) => keyed(facts["send-email"], key),
      charged: ({ receipt }) => facts.charged(receipt),
    },
    fact,
  );
}

const describe: DiagramLabels<CheckoutFact>["describe"] = (fact, { hazard }) => {
  if (fact.type === "queue") return brokerLabel(fact.event);
  const isRetry = fact.type === "checkout" && hazard !== undefined && !hazard.site.endsWith(".1");
  const isRefusal = fact.type === "answered" && !fact.answer.receipt;
  return [isRetry ? "retry" : isRefusal ? "wait" : (TONES[fact.type] ?? "muted"), factWords(fact)];
};

export const labels = (): DiagramLabels<CheckoutFact> => ({ ...text().diagram, describe });
