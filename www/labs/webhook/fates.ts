// Where each of the core's fates shows in the scene.

import type { Fate } from "#core";
import type { SideRun } from "../../lab-kit/page";
import type { Tone } from "../../ui/tones";
import type { WebhookLab } from "./types";

export type WebhookRun = SideRun<WebhookLab>;

/** Those that leave an order wrong. */
const HARMS = [
  "appliedForged",
  "appliedReplay",
  "appliedTwice",
  "appliedStale",
  "lost",
  "missed",
] as const satisfies Fate[];

export type Harm = (typeof HARMS)[number];

export function isHarm(fate: Fate): fate is Harm {
  return HARMS.some((harm) => harm === fate);
}

/** A defence, as a sieve that deliveries fall through. */
export interface Sieve {
  param: WebhookLab["param"];
  on: string;
  off: string;
  /** What ends on it. */
  fate: Fate;
  tone: Tone;
}

export const SIEVES = [
  { param: "verify", on: "on", off: "off", fate: "badSignature", tone: "bad" },
  { param: "check-time", on: "on", off: "off", fate: "tooOld", tone: "bad" },
  { param: "dedupe", on: "on", off: "off", fate: "duplicateIgnored", tone: "retry" },
  { param: "answer", on: "after-storing", off: "before-storing", fate: "crashed", tone: "fault" },
  { param: "skip-stale", on: "on", off: "off", fate: "staleIgnored", tone: "wait" },
] as const satisfies Sieve[];

/** The timestamp is checked as part of the signature. */
export function isAvailable({ param }: Sieve, settings: WebhookLab["settings"]): boolean {
  return param !== "check-time" || settings.verify === "on";
}
