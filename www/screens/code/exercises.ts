// An exercise's words, by the core's names for it and for its checks.
import { type Text, text } from "#messages/exercises";

type Exercises = Text["exercises"];

export interface CheckText {
  name: string;
  /** What passing it means, as `Prose`. */
  aim: string;
}

export function exerciseText(exercise: string): Exercises[keyof Exercises] {
  return text().exercises[exercise as keyof Exercises];
}

/** The two client exercises share some checks. */
export function checkText(exercise: string, check: string): CheckText {
  const all: Record<string, CheckText> = {
    ...text().clientChecks,
    ...exerciseText(exercise).checks,
  };
  return all[check] as CheckText;
}
