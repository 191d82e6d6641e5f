// A payment's trace, in words.

import type { Order, PaymentFact, TraceEvent } from "#core";
import { text } from "#messages/payments";
import { word } from "../../i18n/wording";
import type { DiagramLabels } from "../../ui/sequence/labels";
import type { Tone } from "../../ui/tones";

const TONES: Record<PaymentFact["type"], Tone> = {
  pay: "request",
  answered: "good",
  charge: "money",
  approved: "muted",
  "timed-out": "wait",
  waits: "wait",
  confirmed: "good",
  refused: "muted",
  "gave-up": "bad",
  stuck: "bad",
  "not-found": "muted",
  claimed: "muted",
  saved: "muted",
  "lease-lost": "fault",
  charged: "money",
  "already-charged": "good",
};

const keyed = (words: string, key: string | null): string => (key ? `${words} · ${key}` : words);

function factWords(fact: PaymentFact): string {
  const { facts } = text();
  return word(
    {
      ...facts,
      pay: ({ order, key }) => keyed(facts.pay(order), key),
      answered: ({ answer: { status, receipt, replayed } }) =>
        receipt
          ? facts.receipt({ status, charge: receipt.charge, replayed })
          : facts.answered({ status: String(status) }),
      charge: ({ cents, key }) => keyed(facts.charge({ cents }), key),
      approved: ({ receipt }) => facts.approved(receipt),
      confirmed: ({ order }) => facts.confirmed(order),
      charged: ({ receipt }) => facts.charged(receipt),
    },
    fact,
  );
}

function repeats(
  order: Order,
  { id, subject, hazard }: TraceEvent<PaymentFact>,
  trace?: TraceEvent<PaymentFact>[],
): boolean {
  if (order.number === 1 || !trace) return hazard !== undefined && !hazard.site.endsWith(".1");
  // Sites count all of a customer's requests, so they cannot tell where a later order begins.
  const first = trace.find(
    (event) =>
      event.subject === subject &&
      event.fact?.type === "pay" &&
      event.fact.order.number === order.number,
  );
  return first?.id !== id;
}

const describe: DiagramLabels<PaymentFact>["describe"] = (fact, event, trace) => {
  const isRetry = fact.type === "pay" && repeats(fact.order, event, trace);
  const isRefusal = fact.type === "answered" && !fact.answer.receipt;
  return [isRetry ? "retry" : isRefusal ? "wait" : TONES[fact.type], factWords(fact)];
};

export const labels = (): DiagramLabels<PaymentFact> => ({ ...text().diagram, describe });
