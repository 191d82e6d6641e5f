// `#/hand-in`: what is left to do, marked as the instructor will see it, and the file to send.
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { text } from "#messages/homework";
import { download } from "../../../platform/download";
import { href, navigate, route } from "../../../platform/route";
import { BadLink } from "../../../ui/BadLink";
import { Icon } from "../../../ui/Icon";
import { KindIcon } from "../../course/LevelMarks";
import { assignment, LABEL_CHARS_MAX, readLabel } from "../assignment";
import { FILE_BYTES_MAX, toFile } from "../file";
import { linkedAssignment } from "../link";
import { answerOf, markOf } from "../marking";
import { MarkBadge } from "../parts";
import { allTasks, taskLink, tasksNamed, taskTitle } from "../tasks";
import { useMarking } from "../use-marking";
import { hasWork } from "../work";
import { ownWork, student } from "./own-work";
import { Restore } from "./Restore";

export function HandInScreen(): JSX.Element {
  const { query, visit } = route.value;
  const linked = linkedAssignment(query);
  useLayoutEffect(() => {
    if (linked && "tasks" in linked) assignment.value = linked;
  }, [visit]);
  if (linked && "type" in linked) return <BadLink problem={linked} screen="hand-in" />;
  return (
    <div class="reading hand-in">
      <h1>{assignment.value?.title || text().handIn.title}</h1>
      <Tasks />
      <div class="stack">
        <Save />
        <Restore />
      </div>
    </div>
  );
}

function Tasks(): JSX.Element {
  const set = assignment.value;
  const work = ownWork();
  const answers = useMemo(() => {
    const tasks = set ? tasksNamed(set.tasks) : allTasks().filter((task) => hasWork(task, work));
    return tasks.map((task) => answerOf(task, work));
  }, [set, JSON.stringify(work)]);
  const { known } = useMarking(answers);
  const rows = answers.map((answer) => ({ ...answer, mark: markOf(answer, known) }));
  const isBusy = rows.some(({ mark }) => mark.result === "pending");
  const left = rows.filter(({ mark }) => !mark.isDone).length;
  const leave = (): void => {
    assignment.value = null;
    navigate(href("hand-in"));
  };

  return (
    <section class="card stack" aria-busy={isBusy}>
      <h2 aria-live="polite">
        {isBusy
          ? text().results.pending
          : set
            ? text().handIn.left({ left, total: rows.length })
            : text().handIn.sofar({ isNone: rows.length === 0 })}
      </h2>
      <div>
        {rows.map(({ task, mark }) => (
          <a
            key={task.name}
            class="level-link"
            href={taskLink(task)}
            data-task={task.name}
            data-done={mark.isDone}
          >
            <KindIcon kind={task.level?.kind ?? "write"} />
            <span class="fill">{taskTitle(task)}</span>
            {set && !mark.isDone && !isBusy && <span class="soft">{text().handIn.toDo}</span>}
            {mark.result !== "none" && <MarkBadge {...mark} />}
          </a>
        ))}
      </div>
      {set && (
        <div class="row">
          <p class="soft">{text().handIn.rules}</p>
          <button type="button" class="button small" onClick={leave}>
            {text().handIn.leave}
          </button>
        </div>
      )}
    </section>
  );
}

function Save(): JSX.Element {
  const [typed, setTyped] = useState<{ over: unknown; name: string }>();
  const [saved, setSaved] = useState<File>();
  // A restored file brings its own name, in place of whatever was typed before it.
  const name = typed?.over === student.value ? typed.name : student.value.name;

  const save = (event: Event): void => {
    event.preventDefault();
    student.value = { ...student.value, name: readLabel(name) };
    const file = toFile({
      ...student.value,
      savedAt: new Date().toJSON(),
      assignment: assignment.value,
      ...ownWork(),
    });
    if (file.size <= FILE_BYTES_MAX) download(file.name, file);
    setSaved(file);
  };

  return (
    <form class="card stack" onSubmit={save}>
      <label class="stack">
        <b>{text().handIn.name}</b>
        <input
          type="text"
          autocomplete="name"
          required
          pattern=".*[\p{L}\p{N}].*"
          maxLength={LABEL_CHARS_MAX}
          value={name}
          onInput={({ currentTarget }) =>
            setTyped({ over: student.value, name: currentTarget.value })
          }
        />
      </label>
      <button type="submit" class="button primary">
        <Icon name="download" />
        {text().handIn.save}
      </button>
      <p role="status">
        {!saved
          ? text().handIn.note
          : saved.size > FILE_BYTES_MAX
            ? text().handIn.tooLarge
            : text().handIn.saved({ file: saved.name })}
      </p>
    </form>
  );
}
