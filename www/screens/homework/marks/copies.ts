// Students who handed in the same program.
import { group } from "d3-array";
import { type Answer, essence } from "../marking";
import type { Task } from "../tasks";

export interface Copy {
  task: Task;
  /** The other students. */
  labels: string[];
}

interface Author {
  label: string;
  answers: Answer[];
}

/** Comments and layout aside. A starter or a model solution has its own remark, and is left out. */
export function withCopies<T extends Author>(authors: T[]): (T & { copies: Copy[] })[] {
  const found = authors.map((author) => ({ ...author, copies: [] as Copy[] }));
  const programs = found.flatMap((author) =>
    author.answers.flatMap(({ task, code, remark }) =>
      code && !remark ? { author, task, key: `${task.name} ${essence(code)}` } : [],
    ),
  );
  for (const alike of group(programs, ({ key }) => key).values()) {
    for (const { author, task } of alike) {
      const labels = alike.flatMap((other) => (other.author === author ? [] : other.author.label));
      if (labels.length > 0) author.copies.push({ task, labels });
    }
  }
  return found;
}
