// The broker in words, for every lab that has a queue.
import type { BrokerEvent, HandlerError } from "#core";
import { duration } from "../../i18n/format";
import { bilingual } from "../../i18n/language";
import { type Wording, word } from "../../i18n/wording";
import type { Label } from "../../ui/sequence/labels";
import type { Tone } from "../../ui/tones";

/** As a program would log them, whatever the reader's language. */
export const ERRORS: Record<HandlerError, string> = {
  timeout: "TimeoutError",
  unavailable: "HTTP 503",
  "missing-field": "total is required",
  "not-a-number": "total is not a number",
  "type-error": "TypeError",
};

const TONES: Partial<Record<BrokerEvent["type"], Tone>> = {
  deliver: "request",
  ack: "good",
  nack: "fault",
  redriven: "retry",
  "timed-out": "wait",
  delayed: "wait",
  "dead-lettered": "fault",
  dropped: "bad",
  expired: "bad",
};

const events = bilingual<Wording<BrokerEvent>>(
  {
    deliver: ({ receives }) => `delivery ${receives}`,
    ack: () => "ack",
    nack: () => "nack",
    enqueued: ({ id }) => `stored, id ${id}`,
    redriven: ({ id }) => `redriven, id ${id}`,
    deleted: () => "deleted",
    late: () => "too late",
    "timed-out": () => "no ack in time",
    delayed: ({ waitUs }) => `waits ${duration(waitUs)}`,
    returned: () => "visible again",
    "dead-lettered": () => "to the DLQ",
    dropped: () => "thrown away",
    expired: () => "expires",
  },
  {
    deliver: ({ receives }) => `consegna ${receives}`,
    ack: () => "ack",
    nack: () => "nack",
    enqueued: ({ id }) => `in coda, id ${id}`,
    redriven: ({ id }) => `redrive, id ${id}`,
    deleted: () => "eliminato",
    late: () => "troppo tardi",
    "timed-out": () => "ack non arrivato",
    delayed: ({ waitUs }) => `attende ${duration(waitUs)}`,
    returned: () => "torna visibile",
    "dead-lettered": () => "va in DLQ",
    dropped: () => "buttato via",
    expired: () => "scade",
  },
);

export function brokerLabel(event: BrokerEvent): Label {
  const isRetry = event.type === "deliver" && event.receives > 1;
  return [isRetry ? "retry" : (TONES[event.type] ?? "muted"), word(events(), event)];
}
