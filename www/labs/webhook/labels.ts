// An order's trace, in words.
import type { OrderEvent, OrderStatus, WebhookFact } from "#core";
import { duration } from "../../i18n/format";
import { bilingual } from "../../i18n/language";
import { type Wording, word } from "../../i18n/wording";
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

export const statuses = bilingual<Record<OrderStatus, string>>(
  {
    placed: "placed",
    paid: "paid",
    shipped: "shipped",
    delivered: "delivered",
    refunded: "refunded",
  },
  {
    placed: "creato",
    paid: "pagato",
    shipped: "spedito",
    delivered: "arrivato",
    refunded: "rimborsato",
  },
);

const en = ({ status }: OrderEvent): string => `“${statuses()[status]}”`;
const it = ({ status }: OrderEvent): string => `«${statuses()[status]}»`;

const facts = bilingual<Wording<WebhookFact>>(
  {
    deliver: ({ event }) => en(event),
    tamper: ({ event }) => `forged ${en(event)}`,
    replay: ({ event }) => `last month's ${en(event)}`,
    answered: ({ status }) => String(status),
    "timed-out": ({ event }) => `${en(event)} times out`,
    waits: ({ waitUs }) => `waits ${duration(waitUs)}`,
    acknowledged: ({ event }) => `done with ${en(event)}`,
    "gave-up": ({ event }) => `gives up on ${en(event)}`,
    stuck: ({ event }) => `${en(event)} still refused`,
    rejected: ({ rejection }) =>
      rejection === "too-old" ? "timestamp too old" : "wrong signature",
    stored: ({ event }) => `stores ${en(event)}`,
    "duplicate-ignored": ({ event }) => `${en(event)} already seen`,
    "stale-ignored": ({ event }) => `${en(event)} is stale`,
    resumed: ({ event }) => `resumes ${en(event)}`,
    applied: ({ event }) => `applies ${en(event)}`,
  },
  {
    deliver: ({ event }) => it(event),
    tamper: ({ event }) => `falso ${it(event)}`,
    replay: ({ event }) => `${it(event)} di un mese fa`,
    answered: ({ status }) => String(status),
    "timed-out": ({ event }) => `timeout di ${it(event)}`,
    waits: ({ waitUs }) => `attende ${duration(waitUs)}`,
    acknowledged: ({ event }) => `archivia ${it(event)}`,
    "gave-up": ({ event }) => `rinuncia a ${it(event)}`,
    stuck: ({ event }) => `${it(event)} ancora rifiutato`,
    rejected: ({ rejection }) => (rejection === "too-old" ? "timestamp scaduto" : "firma errata"),
    stored: ({ event }) => `salva ${it(event)}`,
    "duplicate-ignored": ({ event }) => `${it(event)} già visto`,
    "stale-ignored": ({ event }) => `${it(event)} è superato`,
    resumed: ({ event }) => `riprende ${it(event)}`,
    applied: ({ event }) => `applica ${it(event)}`,
  },
);

const describe: DiagramLabels<WebhookFact>["describe"] = (fact, { hazard }) => {
  const isRetry = fact.type === "deliver" && hazard !== undefined && !hazard.site.endsWith(".1");
  const isRefusal = fact.type === "answered" && fact.status >= 300;
  return [isRetry ? "retry" : isRefusal ? "muted" : TONES[fact.type], word(facts(), fact)];
};

export const labels = bilingual<DiagramLabels<WebhookFact>>(
  {
    lanes: { provider: "Provider", receiver: "Receiver", forger: "Forger" },
    steps: {
      "before-store": "before storing",
      "after-store": "before answering",
      "before-apply": "before applying",
      "after-apply": "before answering",
    },
    describe,
  },
  {
    lanes: { provider: "Provider", receiver: "Ricevente", forger: "Falsario" },
    steps: {
      "before-store": "prima di salvare",
      "after-store": "prima di rispondere",
      "before-apply": "prima di applicare",
      "after-apply": "prima di rispondere",
    },
    describe,
  },
);
