// This browser's work: gathering it, and taking in work from a file.
import { batch } from "@preact/signals";
import { stored } from "../../../platform/storage";
import { draftOf, replacing } from "../../code/drafts";
import { progress } from "../../course/progress";
import { readLabel } from "../assignment";
import { allTasks, type Task } from "../tasks";
import { isSame, readWork, type Work, workOn } from "../work";

export const student = stored("student", 1, (value) => {
  const { name, id } = Object(value);
  return {
    name: readLabel(name),
    // `crypto.randomUUID` is missing at a plain-http address.
    id: readLabel(id) || crypto.getRandomValues(new Uint32Array(2)).join("-"),
  };
});

/** What restoring took away, for `readWork`. It can be restored in its turn. */
export const replaced = stored<unknown>("student.replaced", 1, (value) => value);

export function ownWork(): Work {
  const exercises = allTasks().filter(({ level }) => !level);
  const code = exercises.map(({ name }) => [name, draftOf(name).value.code]);
  return readWork({ rounds: progress.value.rounds, code: Object.fromEntries(code) });
}

function merged(under: Work, over: Work): Work {
  return { rounds: { ...under.rounds, ...over.rounds }, code: { ...under.code, ...over.code } };
}

/**
 * The tasks to which `work` only adds, and those in which it would replace something. Two computers'
 * clocks cannot say which version is the better, so any difference is for the student to settle.
 */
export function compare(work: Work): { added: Task[]; clashing: Task[] } {
  const own = ownWork();
  const changes = (task: Task, other: Work): boolean =>
    !isSame(workOn([task], merged(own, work)), workOn([task], other));
  const changed = allTasks().filter((task) => changes(task, own));
  const clashing = changed.filter((task) => changes(task, merged(work, own)));
  return { added: changed.filter((task) => !clashing.includes(task)), clashing };
}

export function restore(work: Work, tasks: Task[]): void {
  const own = ownWork();
  const lost = compare(work).clashing.filter((task) => tasks.includes(task));
  const { rounds, code } = workOn(tasks, work);
  batch(() => {
    replaced.value = merged(readWork(replaced.value), workOn(lost, own));
    progress.value = { ...progress.value, rounds: { ...progress.value.rounds, ...rounds } };
    for (const [exercise, program] of Object.entries(code)) {
      const draft = draftOf(exercise);
      const before = own.code[exercise];
      const kept = before ? replacing(draft.value, before, program) : draft.value;
      draft.value = { ...kept, code: program, passed: false };
    }
  });
}
