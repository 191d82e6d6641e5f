// A checkout's trace, in words.
import type { CheckoutFact } from "#core";
import { duration, euros } from "../../i18n/format";
import { bilingual } from "../../i18n/language";
import { type Wording, word } from "../../i18n/wording";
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

const facts = bilingual<Wording<OwnFact>>(
  {
    checkout: ({ cents, key }) => keyed(`buy ${euros(cents)}`, key),
    answered: ({ answer }) => `${answer.status}${answer.replayed ? " replayed" : ""}`,
    charge: ({ cents, key }) => keyed(euros(cents), key),
    approved: ({ receipt }) => `receipt ${receipt.charge}`,
    publish: () => "push “create order”",
    "send-email": ({ key }) => keyed("email", key),
    "email-accepted": () => "ok",
    "timed-out": () => "times out",
    waits: ({ waitUs }) => `waits ${duration(waitUs)}`,
    confirmed: () => "“I paid”",
    "walked-away": () => "walks away",
    "gave-up": () => "gives up",
    stuck: () => "still no answer",
    "intent-saved": () => "saves the intent",
    "outbox-saved": () => "saves paid + outbox",
    recovering: () => "recovery takes over",
    "order-created": () => "creates the order",
    "order-exists": () => "order exists",
    "already-emailed": () => "already emailed",
    "email-failed": () => "email failed",
    charged: ({ receipt }) => `takes ${euros(receipt.cents)}`,
    "already-charged": () => "known key: no charge",
    "email-sent": () => "sends it",
    "email-deduplicated": () => "known key",
  },
  {
    checkout: ({ cents, key }) => keyed(`compra ${euros(cents)}`, key),
    answered: ({ answer }) => `${answer.status}${answer.replayed ? " ripetuta" : ""}`,
    charge: ({ cents, key }) => keyed(euros(cents), key),
    approved: ({ receipt }) => `ricevuta ${receipt.charge}`,
    publish: () => "push «crea ordine»",
    "send-email": ({ key }) => keyed("email", key),
    "email-accepted": () => "ok",
    "timed-out": () => "timeout",
    waits: ({ waitUs }) => `attende ${duration(waitUs)}`,
    confirmed: () => "«Ho pagato»",
    "walked-away": () => "se ne va",
    "gave-up": () => "rinuncia",
    stuck: () => "ancora senza esito",
    "intent-saved": () => "salva l'intento",
    "outbox-saved": () => "salva pagato + outbox",
    recovering: () => "subentra il recupero",
    "order-created": () => "crea l'ordine",
    "order-exists": () => "l'ordine c'è già",
    "already-emailed": () => "email già inviata",
    "email-failed": () => "email fallita",
    charged: ({ receipt }) => `preleva ${euros(receipt.cents)}`,
    "already-charged": () => "chiave nota: non preleva",
    "email-sent": () => "la invia",
    "email-deduplicated": () => "chiave nota",
  },
);

const describe: DiagramLabels<CheckoutFact>["describe"] = (fact, { hazard }) => {
  if (fact.type === "queue") return brokerLabel(fact.event);
  const isRetry = fact.type === "checkout" && hazard !== undefined && !hazard.site.endsWith(".1");
  const isRefusal = fact.type === "answered" && !fact.answer.receipt;
  return [
    isRetry ? "retry" : isRefusal ? "wait" : (TONES[fact.type] ?? "muted"),
    word(facts(), fact),
  ];
};

export const labels = bilingual<DiagramLabels<CheckoutFact>>(
  {
    lanes: {
      customer: "Customer",
      shop: "Shop",
      bank: "Bank",
      queue: "Queue",
      consumer: "Consumer",
      mailer: "Email",
    },
    steps: {
      "before-charge": "before the charge",
      "after-charge": "after the charge",
      "before-reply": "before replying",
      "after-publish": "after the push",
      "before-order": "before the order",
      "after-order": "after the order",
      "after-email": "after the email",
    },
    describe,
  },
  {
    lanes: {
      customer: "Cliente",
      shop: "Negozio",
      bank: "Banca",
      queue: "Coda",
      consumer: "Consumer",
      mailer: "Email",
    },
    steps: {
      "before-charge": "prima dell'addebito",
      "after-charge": "dopo l'addebito",
      "before-reply": "prima di rispondere",
      "after-publish": "dopo il push",
      "before-order": "prima dell'ordine",
      "after-order": "dopo l'ordine",
      "after-email": "dopo l'email",
    },
    describe,
  },
);
