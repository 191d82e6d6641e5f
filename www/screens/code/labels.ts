// A graded run, in words: each lab's own for its facts, and these for what only code does.
import type { CodeFact, GradedFact, TraceEvent } from "#core";
import { counted, duration } from "../../i18n/format";
import { bilingual } from "../../i18n/language";
import { type Wording, word } from "../../i18n/wording";
import { labels as checkout } from "../../labs/checkout/labels";
import { labels as payments } from "../../labs/payments/labels";
import { labels as webhook } from "../../labs/webhook/labels";
import type { DiagramLabels, Label } from "../../ui/sequence/labels";
import type { Tone } from "../../ui/tones";

/** For each exercise, its lab's labels, and the lane that the learner's code plays. */
const ROLES: Record<string, [() => DiagramLabels<never>, string]> = {
  retry: [payments, "client"],
  pay: [payments, "customer"],
  handler: [payments, "server"],
  webhook: [webhook, "receiver"],
  checkout: [checkout, "shop"],
};

/** Both ends, because keys often share a prefix. */
const short = (key: string, charsMax = 14): string =>
  key.length > charsMax ? `${key.slice(0, charsMax / 2 - 1)}…${key.slice(1 - charsMax / 2)}` : key;

const statusTone = (status: number): Tone => (status < 300 ? "good" : "fault");

const words = bilingual(
  {
    you: "Your code",
    attempt: "attempt",
    networkError: "network error",
    waits: "waits",
    results: { get: ["nothing", "found"], claim: ["taken", "won"] } as Record<string, string[]>,
    signature: ["bad signature", "good signature"],
    commit: (rows: number, messages: number) =>
      `commit: ${counted(rows, "row", "rows")}${messages ? " + outbox" : ""}`,
    deadLetter: "to the DLQ",
    restarted: "restarts",
    returned: "returns",
    steps: {
      "before-charge": "before the charge",
      "before-order": "before the order",
      "before-email": "before the email",
      "before-publish": "before the push",
      "before-commit": "before the commit",
      "before-ack": "before the ack",
      "before-reply": "before replying",
    },
  },
  {
    you: "Il tuo codice",
    attempt: "tentativo",
    networkError: "errore di rete",
    waits: "attende",
    results: { get: ["niente", "trovato"], claim: ["occupata", "ottenuta"] },
    signature: ["firma non valida", "firma valida"],
    commit: (rows, messages) =>
      `commit: ${counted(rows, "riga", "righe")}${messages ? " + outbox" : ""}`,
    deadLetter: "in DLQ",
    restarted: "riparte",
    returned: "ritorna",
    steps: {
      "before-charge": "prima dell'addebito",
      "before-order": "prima dell'ordine",
      "before-email": "prima dell'email",
      "before-publish": "prima del push",
      "before-commit": "prima del commit",
      "before-ack": "prima dell'ack",
      "before-reply": "prima di rispondere",
    },
  },
);

const CODE_FACTS: Wording<CodeFact, Label> = {
  request: ({ attempt }) => [attempt > 1 ? "retry" : "request", `${words().attempt} ${attempt}`],
  response: ({ status, retryAfter }) => [
    statusTone(status),
    retryAfter
      ? `${status} · Retry-After: ${retryAfter.replace(/^.*\d{4} /, "… ")}`
      : String(status),
  ],
  "network-error": () => ["fault", words().networkError],
  waited: ({ waitUs }) => ["wait", `${words().waits} ${duration(waitUs)}`],
  store({ op, key, hit }) {
    const result = words().results[op]?.[Number(hit)];
    return ["muted", `${op} ${short(key)}${result ? `: ${result}` : ""}`];
  },
  verified: ({ valid }) => [valid ? "muted" : "fault", words().signature[Number(valid)] ?? ""],
  committed: ({ rows, messages }) => ["muted", words().commit(rows, messages)],
  message: ({ kind }) => ["request", short(kind)],
  "dead-lettered": ({ kind }) => ["bad", `${short(kind)} ${words().deadLetter}`],
  restarted: () => ["wait", words().restarted],
  returned: () => ["muted", words().returned],
  threw: ({ message }) => [
    "bad",
    `throw ${message.length > 28 ? `${message.slice(0, 27)}…` : message}`,
  ],
};

function describe({ lab, fact }: GradedFact, event: TraceEvent<GradedFact>): Label {
  if (lab === "code") return word(CODE_FACTS, fact);
  // The labs name the reason for a status, which here only the learner knows.
  if (lab === "payments" && fact.type === "answered" && !fact.answer.receipt) {
    return [statusTone(fact.answer.status), String(fact.answer.status)];
  }
  const shortened = "key" in fact && fact.key ? { ...fact, key: short(fact.key, 10) } : fact;
  return { payments, webhook, checkout }[lab]().describe(shortened as never, event as never);
}

export function labelsFor(exercise: string): DiagramLabels<GradedFact> {
  const [labels, lane] = ROLES[exercise] as [() => DiagramLabels<never>, string];
  return {
    lanes: { client: "", ...labels().lanes, [lane]: words().you },
    steps: words().steps,
    describe,
  };
}
