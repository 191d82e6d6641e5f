// An assignment as a link: `#/hand-in?v=1&title=…&levels=race,crash&exercises=pay`.
import type { Problem } from "#core";
import { keyword } from "../../platform/route";
import { unknownValue } from "../../ui/BadLink";
import { LEVELS } from "../course/levels";
import { type Assignment, readLabel } from "./assignment";
import { allTasks, type Task, tasksNamed } from "./tasks";

const VERSION = "1";

const namesOf = (named: { name: string }[]): string[] => named.map(({ name }) => name);

export function assignmentQuery(title: string, tasks: Task[]): URLSearchParams {
  const values = {
    v: VERSION,
    title: readLabel(title),
    levels: namesOf(tasks.filter(({ level }) => level)).join(),
    exercises: namesOf(tasks.filter(({ level }) => !level)).join(),
  };
  return new URLSearchParams(Object.entries(values).filter(([, value]) => value));
}

export function linkedAssignment(query: URLSearchParams): Assignment | Problem | undefined {
  const version = keyword(query, "v") ?? VERSION;
  if (version !== VERSION) return { type: "unknown-version", value: readLabel(version) };
  const offered = { levels: LEVELS, exercises: allTasks().filter(({ level }) => !level) };
  const names: string[] = [];
  for (const [list, known] of Object.entries(offered)) {
    for (const name of keyword(query, list)?.match(/[^\s,]+/g) ?? []) {
      if (!namesOf(known).includes(name)) return unknownValue(list, name, namesOf(known));
      names.push(name);
    }
  }
  if (names.length === 0) return undefined;
  return { title: readLabel(query.get("title")), tasks: namesOf(tasksNamed(names)) };
}
