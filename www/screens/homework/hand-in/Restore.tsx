// Brings a saved file's work into this browser. It asks before it replaces anything.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { text } from "#messages/homework";
import { Dialog } from "../../../ui/Dialog";
import { assignment } from "../assignment";
import { fromFile, type HandIn, type Refusal } from "../file";
import { FileButton, when } from "../parts";
import { type Task, taskTitle } from "../tasks";
import { readWork, type Work } from "../work";
import { compare, ownWork, replaced, restore, student } from "./own-work";

/** A file, or what an earlier restore replaced. */
type Source = Work & Partial<HandIn>;

function isSomeoneElses({ name }: Source): boolean {
  const own = student.value.name;
  return !!name && !!own && name.toLowerCase() !== own.toLowerCase();
}

export function Restore(): JSX.Element {
  const [asking, setAsking] = useState<Source>();
  const [chosen, setChosen] = useState<Task[]>([]);
  const [outcome, setOutcome] = useState<{ file: string; refusal: Refusal } | number>();
  const earlier = readWork(replaced.value);

  const finish = (source: Source, replacing: Task[]): void => {
    const tasks = [...compare(source).added, ...replacing];
    restore(source, tasks);
    if (source.name) student.value = { name: source.name, id: source.id || student.value.id };
    assignment.value ??= source.assignment ?? null;
    setAsking(undefined);
    setOutcome(tasks.length);
  };
  const begin = (source: Source): void => {
    setChosen([]);
    setOutcome(undefined);
    if (compare(source).clashing.length > 0 || isSomeoneElses(source)) setAsking(source);
    else finish(source, []);
  };
  const open = async ([file]: File[]): Promise<void> => {
    if (!file) return;
    const read = await fromFile(file);
    if (typeof read === "string") setOutcome({ file: file.name, refusal: read });
    else begin(read);
  };

  return (
    <section class="card stack">
      <h2>{text().restore.title}</h2>
      <p>{text().restore.note}</p>
      <div class="row">
        <FileButton label={text().restore.open} onFiles={open} />
        {compare(earlier).clashing.length > 0 && (
          <button type="button" class="button" onClick={() => begin(earlier)}>
            {text().restore.undo}
          </button>
        )}
      </div>
      <p role="status">
        {typeof outcome === "number"
          ? text().restore.done({ count: outcome })
          : outcome && `${outcome.file}: ${text().refusals[outcome.refusal]}`}
      </p>
      {asking && (
        <Dialog title={text().restore.ask} onClose={() => setAsking(undefined)}>
          {asking.savedAt && <b>{`${asking.name}, ${when(asking.savedAt)}`}</b>}
          {isSomeoneElses(asking) && <p>{text().restore.stranger({ name: student.value.name })}</p>}
          {compare(asking).clashing.map((task, index) => (
            <div key={task.name}>
              {index === 0 && <p>{text().restore.clashes}</p>}
              <label class="check-item">
                <input
                  type="checkbox"
                  onChange={({ currentTarget }) =>
                    setChosen(
                      currentTarget.checked
                        ? [...chosen, task]
                        : chosen.filter((one) => one !== task),
                    )
                  }
                />
                {taskTitle(task)}
              </label>
              {!task.level &&
                [ownWork(), asking].map(({ code }, side) => (
                  <details key={side}>
                    <summary>{text().restore.version({ isOwn: side === 0 })}</summary>
                    <pre class="handed-code">{code[task.name]}</pre>
                  </details>
                ))}
            </div>
          ))}
          <button type="button" class="button primary" onClick={() => finish(asking, chosen)}>
            {text().restore.confirm({ count: chosen.length })}
          </button>
        </Dialog>
      )}
    </section>
  );
}
