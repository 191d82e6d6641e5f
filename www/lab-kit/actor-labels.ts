// What the core's shared actors do, in words, so that every diagram tells it the same way.

import type { BankFact, CustomerFact, MailerFact, Order, StoreFact, TraceEvent } from "#core";
import { text } from "#messages/actors";
import { word } from "../i18n/wording";
import type { Label } from "../ui/sequence/labels";
import type { Tone } from "../ui/tones";

export type ActorFact = CustomerFact | BankFact | StoreFact | MailerFact;

const TONES: Record<ActorFact["type"], Tone> = {
  pay: "request",
  answered: "good",
  "timed-out": "wait",
  waits: "wait",
  confirmed: "good",
  refused: "muted",
  "gave-up": "bad",
  "walked-away": "fault",
  stuck: "bad",
  charge: "money",
  charged: "money",
  "already-charged": "good",
  approved: "muted",
  "not-found": "muted",
  claimed: "muted",
  saved: "muted",
  "lease-lost": "fault",
  "send-email": "request",
  "email-failed": "fault",
  "email-sent": "good",
  "email-deduplicated": "muted",
  "email-accepted": "muted",
};

export function isActorFact(fact: { type: string }): fact is ActorFact {
  return fact.type in TONES;
}

export function actorLabel(
  fact: ActorFact,
  event: TraceEvent<unknown>,
  trace?: TraceEvent<unknown>[],
): Label {
  const isRetry = fact.type === "pay" && repeats(fact.order, event, trace);
  const isRefusal = fact.type === "answered" && !fact.answer.receipt;
  return [isRetry ? "retry" : isRefusal ? "wait" : TONES[fact.type], factWords(fact)];
}

const keyed = (words: string, key: string | null): string => (key ? `${words} · ${key}` : words);

function factWords(fact: ActorFact): string {
  const facts = text();
  return word(
    {
      ...facts,
      pay: ({ order, key }) => keyed(facts.pay(order), key),
      answered: ({ answer: { status, receipt, replayed } }) =>
        receipt
          ? facts.receipt({ status, charge: receipt.charge, replayed })
          : facts.answered({ status: String(status) }),
      charge: ({ order, key }) => keyed(facts.charge(order), key),
      approved: ({ receipt }) => facts.approved(receipt),
      confirmed: ({ order }) => facts.confirmed(order),
      charged: ({ receipt }) => facts.charged(receipt),
      "send-email": ({ key }) => keyed(facts["send-email"], key),
    },
    fact,
  );
}

function repeats(
  order: Order,
  { id, subject, point }: TraceEvent<unknown>,
  trace?: TraceEvent<unknown>[],
): boolean {
  if (order.number === 1 || !trace) return point !== undefined && !point.site.endsWith(".1");
  // Sites count all of a customer's requests, so they cannot tell where a later order begins.
  const first = (trace as TraceEvent<ActorFact>[]).find(
    (event) =>
      event.subject === subject &&
      event.fact?.type === "pay" &&
      event.fact.order.number === order.number,
  );
  return first?.id !== id;
}
