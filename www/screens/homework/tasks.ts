// What can be set as homework: the course's levels and the code lab's exercises.
import { type Check, exercises } from "#core";
import { href } from "../../platform/route";
import { exerciseText } from "../code/exercises";
import { LEVELS, type Level, levelNamed } from "../course/levels";
import { levelLink } from "../course/path";
import { isRoundDone } from "../course/progress";
import { levelWords } from "../course/words";

export interface Task {
  name: string;
  /** Absent for an exercise. */
  level?: Level;
  /** Those of an exercise that count. */
  checks: Check[];
}

let all: Task[] | undefined;

/** A Write level is no task of its own, since its exercise is. */
export function allTasks(): Task[] {
  all ??= [
    ...LEVELS.filter(({ kind }) => kind !== "write").map((level) => ({
      name: level.name,
      level,
      checks: [],
    })),
    ...exercises().map(({ name, checks }) => ({
      name,
      checks: checks.filter(({ level }) => level !== "finale"),
    })),
  ];
  return all;
}

/** In the course's order. */
export function tasksNamed(names: string[]): Task[] {
  const wanted = names.map((name) => levelNamed(name)?.rounds[0]?.exercise ?? name);
  return allTasks().filter(({ name }) => wanted.includes(name));
}

export function taskTitle({ name, level }: Task): string {
  return level ? `${level.number} ${levelWords(level).title}` : exerciseText(name).tab;
}

/** A level opens at the first round that is left. */
export function taskLink({ name, level }: Task): string {
  if (!level) return href("code", `exercise=${name}`);
  return levelLink(
    level,
    level.rounds.find((round) => !isRoundDone(level, round)),
  );
}
