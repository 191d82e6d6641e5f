// Everything in this folder is drawn from a report alone, whoever played the clients.
import type { HerdDetail, Report, SampledClient, Trip } from "#core";
import type { Tone } from "../../ui/tones";

export interface HerdReport extends Pick<Report, "summary" | "series" | "endUs"> {
  detail: HerdDetail;
}

export function attemptTone(attempt: number): Tone {
  return attempt === 0 ? "request" : "retry";
}

export function isServed({ ending }: SampledClient): boolean {
  return ending === "served";
}

/** Whether the server spent, or would have spent, time on it for nobody. */
export function isFutile({ handling, heard }: Trip): boolean {
  return handling !== "refused" && heard === "timed-out";
}
