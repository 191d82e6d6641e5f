// The broker in words, for every diagram that has a queue.

import type { BrokerEvent, HandlerError } from "#core";
import { text } from "#messages/broker";
import { word } from "../i18n/wording";
import type { Label } from "../ui/sequence/labels";
import type { Tone } from "../ui/tones";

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

export function brokerLabel(event: BrokerEvent): Label {
  const isRetry = event.type === "deliver" && event.receives > 1;
  return [isRetry ? "retry" : (TONES[event.type] ?? "muted"), word(text(), event)];
}
