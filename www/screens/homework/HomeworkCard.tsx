// The Teach screen's card: makes an assignment's link, and leads to the marks.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { text as courseText } from "#messages/course";
import { text } from "#messages/homework";
import { href } from "../../platform/route";
import { CopyField } from "../../ui/CopyField";
import { Dialog } from "../../ui/Dialog";
import { isHosted, sharedAddress } from "../../ui/share";
import { linkedSeed } from "../course/path";
import { LABEL_CHARS_MAX } from "./assignment";
import { assignmentQuery } from "./link";
import { allTasks, type Task, taskTitle } from "./tasks";

function groupOf({ level }: Task): string {
  if (!level) return text().exercises;
  return level.chapter ? courseText().chapters[level.chapter].title : courseText().further;
}

export function HomeworkCard(): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const [title, setTitle] = useState("");
  const [chosen, setChosen] = useState<Task[]>([]);
  const query = assignmentQuery(title, chosen);
  query.set("seed", String(linkedSeed()));

  /** Ticks all of these tasks, or none. */
  const box = (label: string, tasks: Task[]): JSX.Element => {
    const isOn = tasks.every((task) => chosen.includes(task));
    const isKept = (task: Task): boolean => (tasks.includes(task) ? !isOn : chosen.includes(task));
    return (
      <label key={label} class="check-item">
        <input
          type="checkbox"
          checked={isOn}
          onChange={() => setChosen(allTasks().filter(isKept))}
        />
        {label}
      </label>
    );
  };

  return (
    <section class="card stack">
      <h2>{text().homework}</h2>
      <p>{text().assign.note}</p>
      <div class="row">
        <button type="button" class="button" onClick={() => setOpen(true)}>
          {text().assign.open}
        </button>
        <a class="button" href={href("marks")}>
          {text().marks.title}
        </a>
      </div>
      {isOpen && (
        <Dialog class="assign" title={text().assign.open} onClose={() => setOpen(false)}>
          <label class="row">
            {text().assign.title}
            <input
              type="text"
              class="fill"
              maxLength={LABEL_CHARS_MAX}
              value={title}
              onInput={({ currentTarget }) => setTitle(currentTarget.value)}
            />
          </label>
          <div class="scroll">
            <div class="columns">
              {[...new Set(allTasks().map(groupOf))].map((group) => {
                const tasks = allTasks().filter((task) => groupOf(task) === group);
                return (
                  <div key={group}>
                    <b>{box(group, tasks)}</b>
                    {tasks.map((task) => box(taskTitle(task), [task]))}
                  </div>
                );
              })}
            </div>
          </div>
          {chosen.length > 0 ? (
            <CopyField label={text().assign.link} value={sharedAddress("hand-in", query)} />
          ) : (
            <p class="soft">{text().assign.choose}</p>
          )}
          {!isHosted() && <p class="soft">{text().assign.local}</p>}
        </Dialog>
      )}
    </section>
  );
}
