// The lessons that come with Riprova. Their steps are in `content/plans`, their words in `plans.json`.
import { text } from "#messages/plans";
import full from "../../../content/plans/full.json";
import short from "../../../content/plans/short.json";
import { writeLink } from "../../platform/link";
import type { Lesson } from "./lesson";
import { linkOf } from "./steps";

const PLANS = { short, full };

export type PlanName = keyof typeof PLANS;
export const PLAN_NAMES = Object.keys(PLANS) as PlanName[];

/** In the reader's language. */
export function plan(name: PlanName): Lesson {
  const notes: Record<string, string> = text().notes;
  const questions: Record<string, string> = text().questions;
  const steps = Object.entries(PLANS[name]).map(([step, { link, minutes }]) => {
    const opened = linkOf(link);
    if (questions[step]) opened.query.set("ask", questions[step]);
    return { link: writeLink(opened), minutes, note: notes[step] ?? "" };
  });
  return { title: text().titles[name], steps };
}
