import { bilingual } from "../../../i18n/language";

const notes = bilingual(
  {
    hook: "Play the opening picture. Who here has been charged twice?",
    idempotency: "Same effect is not same response. Collect other examples from the class.",
    keys: "Vote before each run. Then let the class choose which message to lose.",
    race: "Read the two handlers aloud before running them.",
    herd: "Ask what the server is doing between the spikes.",
    limits: "Retries are load. Ask who pays for them.",
    queue: "In pairs: diagnose the dead letters before redriving.",
    webhook: "The same ideas, seen from the receiving end.",
    checkout: "Have the class find the gap between two lines of code.",
    code: "In pairs: make the basic checks pass. The rest is homework.",
    close: "Closing questions, by show of hands.",
  },
  {
    hook: "Mostra l'animazione iniziale. A chi è capitato un doppio addebito?",
    idempotency:
      "Stesso effetto non vuol dire stessa risposta. Raccogli altri esempi dalla classe.",
    keys: "Fai votare prima di ogni simulazione. Poi lascia scegliere alla classe quale messaggio perdere.",
    race: "Leggi i due handler ad alta voce prima di eseguirli.",
    herd: "Chiedi che cosa fa il server tra un picco e l'altro.",
    limits: "I retry sono carico. Chiedi chi ne paga il prezzo.",
    queue: "A coppie: prima la diagnosi dei messaggi in DLQ, poi il redrive.",
    webhook: "Le stesse idee, viste da chi riceve.",
    checkout: "Fai trovare alla classe il buco tra due righe di codice.",
    code: "A coppie: superare le verifiche di base. Il resto è per casa.",
    close: "Domande finali, per alzata di mano.",
  },
);

/** Activities outside the course, by the name that a plan gives them. */
export const activities = bilingual<Record<string, string>>(
  {
    "#/": "A payment goes wrong",
    "#/payments?view=story": "Place a fault by hand",
    "#/queue?view=on-call": "On call",
    "#/code?exercise=pay": "Write the client",
  },
  {
    "#/": "Un pagamento va storto",
    "#/payments?view=story": "Un guasto a mano",
    "#/queue?view=on-call": "Di turno",
    "#/code?exercise=pay": "Scrivi il client",
  },
);

export interface Block {
  minutes: number;
  /** Names of steps, or links from `activities`. */
  items: string[];
  note: () => string;
}

function block(minutes: number, note: keyof ReturnType<typeof notes>, ...items: string[]): Block {
  return { minutes, items, note: () => notes()[note] };
}

export const PLANS: Block[][] = [
  [
    block(3, "hook", "#/"),
    block(6, "idempotency", "same-effect", "safe-to-repeat"),
    block(11, "keys", "lost-response", "keys", "#/payments?view=story"),
    block(7, "race", "new-key", "race"),
    block(10, "herd", "no-backoff", "jitter", "retry-after"),
    block(7, "limits", "retry-4xx", "overload"),
    block(12, "queue", "poison", "ignored-dlq", "#/queue?view=on-call"),
    block(7, "webhook", "duplicates", "early-2xx"),
    block(7, "checkout", "three-steps", "outbox"),
    block(15, "code", "exercise", "#/code?exercise=pay"),
    block(5, "close", "which-key", "which-status", "on-call", "which-defence"),
  ],
  [
    block(2, "hook", "#/"),
    block(6, "keys", "lost-response", "keys"),
    block(6, "herd", "no-backoff", "jitter"),
    block(3, "webhook", "duplicates"),
    block(3, "close", "which-key", "which-backoff"),
  ],
];
