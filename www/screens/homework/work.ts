// A student's moves and code, as plain data.
import { type RoundRecord, readProgress, recordKey } from "../course/progress";
import { allTasks, type Task } from "./tasks";

export interface Work {
  /** By `LEVEL/ROUND`. */
  rounds: Record<string, RoundRecord>;
  /** By exercise. */
  code: Record<string, string>;
}

/** The part of some work that belongs to these tasks, always in the same order. */
export function workOn(tasks: Task[], { rounds, code }: Work): Work {
  const part: Work = { rounds: {}, code: {} };
  for (const { name, level } of tasks) {
    const program = code[name];
    if (level) {
      for (const round of level.rounds) {
        const key = recordKey(level, round);
        if (rounds[key]) part.rounds[key] = rounds[key];
      }
    } else if (typeof program === "string" && program.trim()) {
      part.code[name] = program.replace(/\r\n?/g, "\n");
    }
  }
  return part;
}

export function readWork(value: unknown): Work {
  const { rounds, code } = Object(value);
  return workOn(allTasks(), { rounds: readProgress({ rounds }, 2).rounds, code: Object(code) });
}

export function hasWork(task: Task, work: Work): boolean {
  const { rounds, code } = workOn([task], work);
  return Object.keys({ ...rounds, ...code }).length > 0;
}

export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
