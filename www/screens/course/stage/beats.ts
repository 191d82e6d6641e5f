// From a trace to what the stage shows, one beat at a time.
import type {
  CheckoutFact,
  CodeFact,
  GradedFact,
  PaymentFact,
  Property,
  TraceEvent,
  WebhookFact,
} from "#core";
import { text } from "#messages/stage";
import { type DiagramLabels, label } from "../../../ui/sequence/labels";
import type { Tone } from "../../../ui/tones";
import { shortKey } from "../../code/labels";

export type StageFact = PaymentFact | CheckoutFact | WebhookFact | CodeFact;

/** A message between two lanes or, without `to`, a note on one. */
export interface Row {
  from: string;
  to?: string | undefined;
  tone: Tone;
  words: string;
  /** A second line, such as a header. */
  detail?: string | undefined;
  /** Tells one copy of a request from another. */
  tag?: number | undefined;
  fate?: "lost" | "held" | "crash" | undefined;
  /** Names the harm that is done here. */
  flag?: string | undefined;
  /** When rows must be folded, `dull` ones go first and `key` ones never. */
  weight: "dull" | "plain" | "key";
}

/** One event. Without a row it only changes an actor. */
export interface Beat {
  fact?: StageFact | undefined;
  row?: Row | undefined;
  /** The core found a harm here. */
  isCulprit?: boolean;
  subject?: number;
  site?: string | undefined;
}

/** How a trace's lanes and notes map onto a stage's actors. */
export interface Geography {
  /** By a trace's lane, the actor that stands for it, if that has another name. */
  hosts: Record<string, string>;
  /** By the type of a note, the actor on which it has its effect. */
  effects: Partial<Record<StageFact["type"], string>>;
  /** By a property that is broken by something not happening, the actor on which it should have. */
  absences: Partial<Record<Property, string>>;
}

/** The actors show these by themselves. */
const SILENT: StageFact["type"][] = [
  "approved",
  "charged",
  "confirmed",
  "acknowledged",
  "waits",
  "waited",
  "email-accepted",
  "email-sent",
  "queue",
  "returned",
  "restarted",
  "page-loaded",
];
/** A story that left these out would not explain its ending. */
const TELLING: StageFact["type"][] = [
  "charge",
  "already-charged",
  "applied",
  "order-created",
  "rejected",
  "duplicate-ignored",
  "resumed",
  "waits",
  "threw",
];

interface BeatOptions {
  culprits?: { event: number; property: string | undefined }[];
  showsHeaders?: boolean;
  showsWaits?: boolean;
}

export function beatsOf<Fact extends StageFact | GradedFact>(
  trace: TraceEvent<Fact>[],
  labels: DiagramLabels<Fact>,
  { hosts, effects, absences }: Geography,
  { culprits = [], showsHeaders, showsWaits }: BeatOptions = {},
): Beat[] {
  const host = (lane: string): string => hosts[lane] ?? lane.replace(/-\d$/, "");
  const beats: Beat[] = [];
  for (const event of trace) {
    const { shape, point, subject } = event;
    const fact = unwrap(event.fact);
    const fault = point?.fault;
    const culprit = culprits.find((one) => one.event === event.id);
    const beat: Beat = { fact, subject, site: point?.site, isCulprit: culprit !== undefined };
    beats.push(beat);

    const isSilent = fact && SILENT.includes(fact.type) && !(showsWaits && fact.type === "waits");
    if (fact ? fault === "lose" || !isSilent : fault && fault !== "delay") {
      const [tone, words] = label(labels, asShown(event), trace);
      const from = host(event.lane);
      const to = shape.type === "message" ? host(shape.to) : fact && effects[fact.type];
      const isKey = fault || (fact && TELLING.includes(fact.type)) || isConflict(fact);
      beat.row = {
        from,
        to: to === from ? undefined : to,
        tone,
        words,
        fate: fault === "lose" ? "lost" : fact ? undefined : "crash",
        weight: isKey ? "key" : shape.type === "message" ? "plain" : "dull",
      };
      if (showsHeaders && fact?.type === "pay") Object.assign(beat.row, asHttp(fact.key));
      if (fault === "lose")
        Object.assign(beat.row, { tone: "fault", words: text().lost(beat.row) });
    }
    // The call that the bank recognised must not look like another charge.
    const call =
      fact?.type === "already-charged" &&
      beats.findLast((one) => one.fact?.type === "charge" && one.subject === subject)?.row;
    if (call && beat.row) {
      Object.assign(call, { tone: beat.row.tone, words: beat.row.words });
      beat.row = undefined;
    }
    const absent = absences[culprit?.property as Property];
    const flagged = culprit && !absent && beats.findLast(({ row }) => row)?.row;
    if (flagged) Object.assign(flagged, { flag: harmWords(culprit.property), weight: "key" });
    if (absent) beat.isCulprit = false;
  }
  // What never happened has no row of its own, so it is told last, where it is missed.
  for (const { property } of culprits) {
    const from = absences[property as Property];
    if (from)
      beats.push({
        row: { from, tone: "bad", words: "", flag: harmWords(property), weight: "key" },
      });
  }
  return beats;
}

/** A loss is worded here, and the customer's leaving has a row of its own. */
function asShown<Fact>(event: TraceEvent<Fact>): TraceEvent<Fact> {
  const { point } = event;
  if (point?.fault === "walk-away") return { ...event, point: { ...point, fault: "crash" } };
  return point?.fault === "lose" ? { ...event, point: { site: point.site, options: [] } } : event;
}

function unwrap(fact: StageFact | GradedFact | undefined): StageFact | undefined {
  return fact && "lab" in fact ? fact.fact : fact;
}

function isConflict(fact: StageFact | undefined): boolean {
  return fact?.type === "answered" && "answer" in fact && fact.answer.status === 409;
}

function asHttp(key: string | null): Partial<Row> {
  const detail = key ? `Idempotency-Key: ${shortKey(key)}` : text().noKey;
  return { words: "POST /api/payments", detail };
}

/** By the name of a property, or of another of the grader's flaws. */
function harmWords(harm: string | undefined): string {
  const harms: Record<string, string> = text().harms;
  return harms[harm ?? ""] ?? text().goesWrong;
}
