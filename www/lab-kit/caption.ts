import { text } from "#messages/lab-kit";

/** What happened on each side, said once if it is the same. */
export function sidesCaption(a: string, b: string): string {
  return a === b ? text().bothSides({ both: a }) : text().eachSide({ a, b });
}
