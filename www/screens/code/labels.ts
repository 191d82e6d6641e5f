// A graded run, in words: each lab's own for its facts, and these for what only code does.
import type { CodeFact, GradedFact, TraceEvent } from "#core";
import { text } from "#messages/code";
import { word } from "../../i18n/wording";
import { labels as checkout } from "../../labs/checkout/labels";
import { labels as payments } from "../../labs/payments/labels";
import { labels as webhook } from "../../labs/webhook/labels";
import type { DiagramLabels, Label } from "../../ui/sequence/labels";
import type { Tone } from "../../ui/tones";

/** For each exercise, its lab's labels, and the lane that the learner's code plays. */
const ROLES: Record<string, [() => DiagramLabels<never>, string]> = {
  retry: [payments, "customer"],
  pay: [payments, "customer"],
  handler: [payments, "server"],
  webhook: [webhook, "receiver"],
  checkout: [checkout, "shop"],
};

/** Both ends, because keys often share a prefix. */
const short = (key: string, charsMax = 14): string =>
  key.length > charsMax ? `${key.slice(0, charsMax / 2 - 1)}…${key.slice(1 - charsMax / 2)}` : key;

/** An idempotency key, as every picture shows it. */
export const shortKey = (key: string): string => short(key, 10);

/** A key of the store, which may be an idempotency key or hold one. */
const storeKey = (key: string): string => (/^[\da-f-]+$/.test(key) ? shortKey(key) : short(key));

const statusTone = (status: number): Tone => (status < 300 ? "good" : "fault");

function codeLabel(fact: CodeFact): Label {
  const { facts, supplies, store } = text().diagram;
  return word<CodeFact, Label>(
    {
      request: (fields) => [fields.attempt > 1 ? "retry" : "request", facts.request(fields)],
      response: ({ status, retryAfter }) => [
        statusTone(status),
        retryAfter
          ? `${status} · Retry-After: ${retryAfter.replace(/^\w+, | GMT$/g, "")}`
          : `${status}`,
      ],
      "network-error": ["fault", facts["network-error"]],
      "cut-off": ["fault", facts["cut-off"]],
      stalls: ["fault", facts.stalls],
      hangs: ["fault", facts.hangs],
      "still-working": ["fault", facts["still-working"]],
      aborted: ["wait", facts.aborted],
      "not-sent": ["fault", facts["not-sent"]],
      cancelled: ["fault", facts.cancelled],
      waited: (fields) => ["wait", facts.waited(fields)],
      "page-loaded": ["muted", facts["page-loaded"]],
      "in-dollars": ["muted", facts["in-dollars"]],
      store: ({ key, result }) => ["muted", store[result]({ key: storeKey(key) })],
      verified: (fields) => [fields.valid ? "muted" : "fault", facts.verified(fields)],
      unsigned: ["bad", facts.unsigned],
      "second-parcel": ["muted", facts["second-parcel"]],
      committed: (fields) => [
        "muted",
        facts.committed({ ...fields, key: storeKey(fields.key ?? "") }),
      ],
      pushed: ({ kind }) => ["request", facts.pushed({ kind: short(kind) })],
      slow: ({ supply }) => ["fault", facts.slow({ supply: supplies[supply] })],
      failed: ({ supply }) => ["fault", facts.failed({ supply: supplies[supply] })],
      outage: ({ supply, forUs }) => ["fault", facts.outage({ supply: supplies[supply], forUs })],
      restarted: ["wait", facts.restarted],
      paused: ["wait", facts.paused],
      held: ["wait", facts.held],
      history: (fields) => ["muted", facts.history(fields)],
      returned: ({ status }) => ["muted", `${facts.returned} ${status ?? ""}`.trim()],
      threw: ({ message }) => [
        "bad",
        facts.threw({ message: message.length > 28 ? `${message.slice(0, 27)}…` : message }),
      ],
    },
    fact,
  );
}

function plainLabel({ lab, fact }: GradedFact, event: TraceEvent<GradedFact>): Label {
  if (lab === "code") return codeLabel(fact);
  // The labs name the reason for a status, which here only the learner knows.
  if (lab !== "webhook" && fact.type === "answered" && !fact.answer.receipt) {
    return [statusTone(fact.answer.status), String(fact.answer.status)];
  }
  const shortened = "key" in fact && fact.key ? { ...fact, key: shortKey(fact.key) } : fact;
  return { payments, webhook, checkout }[lab]().describe(shortened as never, event as never);
}

/** Where a run has several customers, orders or calls, each event bears its own one's number. */
export function labelsFor(
  exercise: string,
  trace: TraceEvent<GradedFact>[],
): DiagramLabels<GradedFact> {
  const [labels, own] = ROLES[exercise] as [() => DiagramLabels<never>, string];
  const { you, instance, steps } = text().diagram;
  const ownLanes = [
    [own, you],
    ...[1, 2].map((number) => [`${own}-${number}`, instance({ number })]),
  ];
  const lanes = Object.entries(labels().lanes).flatMap((lane) =>
    lane[0] === own ? ownLanes : [lane],
  );
  const isNumbered = trace.some(({ subject }) => subject > 1);
  // The labs know only euros.
  const switches = trace.filter(({ fact }) => fact?.fact.type === "in-dollars");
  const isInDollars = ({ subject, id }: TraceEvent<GradedFact>): boolean =>
    switches.some((note) => note.subject === subject && note.id < id);
  return {
    lanes: Object.fromEntries(lanes),
    steps,
    describe(fact, event) {
      const [tone, inEuros] = plainLabel(fact, event);
      const words = isInDollars(event) ? inEuros.replace("€", "$") : inEuros;
      const isOwned = isNumbered && !["restarted", "outage", "history"].includes(fact.fact.type);
      // Two numbers in a row would read as one.
      const owner = `#${event.subject}${/^\d/.test(words) ? ":" : ""}`;
      return [tone, isOwned ? `${owner} ${words}` : words];
    },
  };
}
