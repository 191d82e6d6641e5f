// The course in order, where each step is, and how far the learner has come.
import type { Problem } from "#core";
import { openSession } from "../../lab-kit/session";
import { payments } from "../../labs/payments";
import { problemOf } from "../../platform/core/protocol";
import { href, route } from "../../platform/route";
import { stored } from "../../platform/storage";
import { checkout } from "./chapters/checkout";
import { idempotency } from "./chapters/idempotency";
import { keys } from "./chapters/keys";
import { queues } from "./chapters/queues";
import { retries } from "./chapters/retries";
import { webhooks } from "./chapters/webhooks";
import type { Chapter, Step } from "./step";

export const CHAPTERS: Chapter[] = [idempotency, keys, retries, queues, webhooks, checkout];
export const STEPS: Step[] = CHAPTERS.flatMap(({ steps }) => steps);
/** Follows the last step. */
export const FINISH = "finish";

/** By the name of each step done: whether the learner's first answer was right. */
export const progress = stored(
  "course",
  1,
  (value): Record<string, boolean> =>
    typeof value === "object" && value !== null ? { ...value } : {},
);

export function markDone({ name }: Step, right: boolean): void {
  progress.value = { [name]: right, ...progress.peek() };
}

export function isDone({ name }: Step): boolean {
  return name in progress.value;
}

export function stepLink(name: string): string {
  return href("course", `step=${name}`);
}

/** A link with a bad seed is refused before any screen is drawn. */
export function linkedSeed(): number {
  return readSeed(route.value.query.get("seed")) as number;
}

/** As the core reads any lab's seed. */
export function readSeed(seed: string | null): number | Problem {
  try {
    return openSession(payments, new URLSearchParams(seed === null ? {} : { seed })).link.seed;
  } catch (error) {
    return problemOf(error) as Problem;
  }
}
