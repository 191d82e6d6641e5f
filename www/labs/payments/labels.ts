// A payment's trace, in words.
import type { Answer, Order, PaymentFact, TraceEvent } from "#core";
import { duration, euros } from "../../i18n/format";
import { bilingual } from "../../i18n/language";
import { type Wording, word } from "../../i18n/wording";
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

function answer(
  { status, receipt, replayed }: Answer,
  words: Record<number | "receipt" | "replay", string>,
): string {
  const body = receipt ? `${words.receipt} ${receipt.charge}` : (words[status] ?? "");
  return `${status} ${body}${replayed ? `, ${words.replay}` : ""}`;
}

const facts = bilingual<Wording<PaymentFact>>(
  {
    pay: ({ order, key }) => keyed(`pay ${euros(order.cents)}`, key),
    answered: (fact) =>
      answer(fact.answer, {
        receipt: "receipt",
        replay: "replayed",
        400: "no key",
        409: "in flight",
        422: "other amount",
      }),
    charge: ({ cents, key }) => keyed(`charge ${euros(cents)}`, key),
    approved: ({ receipt }) => `receipt ${receipt.charge}`,
    "timed-out": () => "times out",
    waits: ({ waitUs }) => `waits ${duration(waitUs)}`,
    confirmed: ({ order }) => `“I paid ${euros(order.cents)}”`,
    refused: () => "sees an error",
    "gave-up": () => "gives up",
    stuck: () => "still no answer",
    "not-found": ({ key }) => `get ${key}: nothing`,
    claimed: ({ key }) => `claims ${key}`,
    saved: ({ key }) => `saves ${key}`,
    "lease-lost": () => "lease lost: not saved",
    charged: ({ receipt }) => `takes ${euros(receipt.cents)}`,
    "already-charged": () => "known key: no charge",
  },
  {
    pay: ({ order, key }) => keyed(`paga ${euros(order.cents)}`, key),
    answered: (fact) =>
      answer(fact.answer, {
        receipt: "ricevuta",
        replay: "ripetuta",
        400: "manca la chiave",
        409: "in corso",
        422: "altro importo",
      }),
    charge: ({ cents, key }) => keyed(`addebita ${euros(cents)}`, key),
    approved: ({ receipt }) => `ricevuta ${receipt.charge}`,
    "timed-out": () => "timeout",
    waits: ({ waitUs }) => `attende ${duration(waitUs)}`,
    confirmed: ({ order }) => `«Ho pagato ${euros(order.cents)}»`,
    refused: () => "vede un errore",
    "gave-up": () => "rinuncia",
    stuck: () => "ancora senza esito",
    "not-found": ({ key }) => `get ${key}: niente`,
    claimed: ({ key }) => `prenota ${key}`,
    saved: ({ key }) => `salva ${key}`,
    "lease-lost": () => "lease perso: non salva",
    charged: ({ receipt }) => `preleva ${euros(receipt.cents)}`,
    "already-charged": () => "chiave nota: non preleva",
  },
);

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
  return [isRetry ? "retry" : isRefusal ? "wait" : TONES[fact.type], word(facts(), fact)];
};

export const labels = bilingual<DiagramLabels<PaymentFact>>(
  {
    lanes: { customer: "Customer", server: "Server", bank: "Bank" },
    steps: {
      "before-charge": "before the charge",
      "after-charge": "after the charge",
      "before-reply": "before replying",
    },
    describe,
  },
  {
    lanes: { customer: "Cliente", server: "Server", bank: "Banca" },
    steps: {
      "before-charge": "prima dell'addebito",
      "after-charge": "dopo l'addebito",
      "before-reply": "prima di rispondere",
    },
    describe,
  },
);
