import { text } from "#messages/room";

/** What `#/room?act=…` shows: the class paying at the room's server. */
export const ACTS = ["herd", "statement"] as const;
export type Act = (typeof ACTS)[number];

export const actNamed = (name: string | undefined): Act | undefined =>
  ACTS.find((act) => act === name);

/** Of the invitation, or of an act. None for a name that is not one. */
export function roomTitle(name: string | undefined): string | undefined {
  const act = actNamed(name);
  return name ? act && text().acts[act].title : text().title;
}
