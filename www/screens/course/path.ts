// The course's addresses, and the way from each to the next.
import type { Problem } from "#core";
import { openSession } from "../../lab-kit/session";
import { payments } from "../../labs/payments";
import { problemOf } from "../../platform/core/protocol";
import { href, route } from "../../platform/route";
import {
  CHAPTERS,
  type Chapter,
  type ChapterName,
  FURTHER,
  type Level,
  type Round,
} from "./levels";

/** Follows the last level. */
export const FINISH = "finish";

export function levelQuery(level: Level, round?: Round): URLSearchParams {
  const query = new URLSearchParams({ step: level.name });
  if (round && round !== level.rounds[0]) query.set("round", round.name);
  return query;
}

export function levelLink(level: Level, round?: Round): string {
  return href("course", levelQuery(level, round));
}

export function finishLink(): string {
  return href("course", `step=${FINISH}`);
}

export function atWorkLink(chapter: ChapterName): string {
  return href("at-work", `chapter=${chapter}`);
}

/** Where a step back or forward leads from a round. Each chapter ends with "At work". */
export function neighbour(level: Level, round: Round, direction: 1 | -1): string {
  const sibling = level.rounds[level.rounds.indexOf(round) + direction];
  if (sibling) return levelLink(level, sibling);
  const place = CHAPTERS.findIndex(({ name }) => name === level.chapter);
  const levels = CHAPTERS[place]?.levels ?? FURTHER;
  const other = levels[levels.indexOf(level) + direction];
  if (other) return levelLink(other, other.rounds.at(direction > 0 ? 0 : -1));
  const ended = level.chapter && CHAPTERS[direction > 0 ? place : place - 1];
  if (ended) return atWorkLink(ended.name);
  return direction > 0 ? finishLink() : href("");
}

export function besideAtWork(chapter: Chapter, direction: 1 | -1): string {
  const level = direction > 0 ? CHAPTERS[chapter.number]?.levels[0] : chapter.levels.at(-1);
  return level ? levelLink(level, level.rounds.at(direction > 0 ? 0 : -1)) : finishLink();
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
