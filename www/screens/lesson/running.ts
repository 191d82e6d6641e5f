// The lesson being given. Its links carry `slide`, so Back, Next and a reload all keep the place.
import { effect } from "@preact/signals";
import { href, keyword, navigate, route, withChanges } from "../../platform/route";
import { storedInTab } from "../../platform/storage";
import { type Direction, playlist, presenting, togglePresenting } from "../../ui/presenter";
import { type Lesson, readLesson } from "./lesson";
import { labOf, levelOf, linkOf } from "./steps";

export interface Running {
  lesson: Lesson;
  /** The step on show or, during a detour, the last one shown. */
  index: number;
  /** The class's seed, for the steps that have none of their own. */
  seed: string | null;
  startedMs: number;
}

export function readRunning(value: unknown): Running | undefined {
  const { lesson: saved, index, seed, startedMs } = Object(value);
  const lesson = readLesson(saved);
  if ("type" in lesson || !lesson.steps[index]) return undefined;
  return { lesson, index, seed, startedMs };
}

export const running = storedInTab("running", readRunning);

export function startLesson(lesson: Lesson): void {
  const seed = route.peek().query.get("seed");
  running.value = { lesson, index: 0, seed, startedMs: Date.now() };
  resumeLesson();
}

export function resumeLesson(): void {
  if (!running.value) return;
  navigate(slideLink(running.value, running.value.index));
  if (!presenting.value) togglePresenting();
}

/** Coming from the step after it, a level opens on its last round. */
export function slideLink({ lesson, seed }: Running, index: number, direction = 1): string {
  const link = linkOf(lesson.steps[index]?.link ?? "");
  const { rounds = [] } = levelOf(link) ?? {};
  const defaults = {
    seed,
    t: labOf(link) && "0",
    round: direction < 0 && rounds.length > 1 && !link.query.has("moves") && rounds.at(-1)?.name,
  };
  for (const [name, value] of Object.entries(defaults)) {
    if (value && !link.query.has(name)) link.query.set(name, value);
  }
  link.query.set("slide", String(index + 1));
  return href(link.screen, link.query);
}

/** None during a detour. */
function shownIndex({ lesson }: Running): number | undefined {
  const index = Number(route.value.query.get("slide")) - 1;
  const step = lesson.steps[index];
  return step && linkOf(step.link).screen === route.value.screen ? index : undefined;
}

function otherRound(direction: Direction): string | undefined {
  const { query } = route.value;
  const names = levelOf(route.value)?.rounds.map(({ name }) => name) ?? [];
  const round = names[Math.max(names.indexOf(keyword(query, "round") ?? ""), 0) + direction];
  return round && href("course", withChanges(query, { round, moves: null }));
}

/** From a detour, back returns to the step that was left, and forward goes on from it. */
function beside(given: Running, direction: Direction): string | undefined {
  const { lesson } = given;
  const shown = shownIndex(given);
  const isOneRound =
    shown !== undefined && linkOf(lesson.steps[shown]?.link ?? "").query.has("round");
  const round = !isOneRound && otherRound(direction);
  if (round) return round;
  const index = shown === undefined ? given.index + Math.max(direction, 0) : shown + direction;
  if (index >= lesson.steps.length) return href("teach", withChanges("", { seed: given.seed }));
  return index < 0 ? undefined : slideLink(given, index, direction);
}

effect(() => {
  const given = running.value;
  playlist.value = given && ((direction) => beside(given, direction));
  const index = given && shownIndex(given);
  if (given && index !== undefined && index !== given.index) running.value = { ...given, index };
});
