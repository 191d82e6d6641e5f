// The assignment that this browser is on. While there is one, the page shows no solutions.
import { stored } from "../../platform/storage";

export const LABEL_CHARS_MAX = 80;

export interface Assignment {
  title: string;
  /** The names of levels and exercises. */
  tasks: string[];
}

/** A name or a title on one line, without the invisible marks that could reorder its neighbours. */
export function readLabel(value: unknown): string {
  const label = typeof value === "string" ? value.normalize() : "";
  const plain = label.replace(/[\s\p{Cc}\u200b\u202a-\u202e\u2066-\u2069]+/gu, " ");
  return plain.trim().slice(0, LABEL_CHARS_MAX);
}

export function readAssignment(value: unknown): Assignment | null {
  const { title, tasks } = Object(value);
  return Array.isArray(tasks) ? { title: readLabel(title), tasks: tasks.map(readLabel) } : null;
}

export const assignment = stored("assignment", 1, readAssignment);
