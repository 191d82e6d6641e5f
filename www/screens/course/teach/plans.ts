import { type Text, text } from "#messages/teach";
import { href } from "../../../platform/route";
import { levelNamed } from "../levels";
import { levelLink } from "../path";
import { levelWords } from "../words";

/** What a plan shows outside the course, as a screen and a query. */
const ACTIVITIES = {
  opening: ["", ""],
  fault: ["payments", "view=story"],
  onCall: ["queue", "view=on-call"],
  client: ["code", "exercise=pay"],
} satisfies Record<keyof Text["activities"], [screen: string, query: string]>;

export interface Block {
  minutes: number;
  /** Names of steps or of activities. */
  items: string[];
  note: keyof Text["notes"];
}

export function itemLink(item: string): { address: string; title: string | undefined } {
  const level = levelNamed(item);
  if (level)
    return { address: levelLink(level), title: `${level.number} ${levelWords(level).title}` };
  if (!(item in ACTIVITIES)) return { address: href(""), title: undefined };
  const activity = item as keyof typeof ACTIVITIES;
  return { address: href(...ACTIVITIES[activity]), title: text().activities[activity] };
}

function block(minutes: number, note: Block["note"], ...items: string[]): Block {
  return { minutes, items, note };
}

export const PLANS: Block[][] = [
  [
    block(3, "hook", "opening"),
    block(6, "idempotency", "same-effect", "safe-to-repeat"),
    block(11, "keys", "lost-response", "keys", "fault"),
    block(7, "race", "new-key", "race"),
    block(10, "herd", "no-backoff", "jitter", "retry-after"),
    block(7, "limits", "retry-4xx", "overload"),
    block(12, "queue", "poison", "ignored-dlq", "onCall"),
    block(7, "webhook", "duplicates", "early-2xx"),
    block(7, "checkout", "three-steps", "outbox"),
    block(15, "code", "exercise", "client"),
    block(5, "close", "which-key", "which-status", "on-call", "which-defence"),
  ],
  [
    block(2, "hook", "opening"),
    block(6, "keys", "lost-response", "keys"),
    block(6, "herd", "no-backoff", "jitter"),
    block(3, "webhook", "duplicates"),
    block(3, "close", "which-key", "which-backoff"),
  ],
];
