// Students against ideas.
import type { JSX } from "preact";
import { text } from "#messages/homework";
import { percent } from "../../../i18n/format";
import { IconButton } from "../../../ui/Icon";
import { exerciseText } from "../../code/exercises";
import { levelWords } from "../../course/words";
import { type Answer, type Mark, meanShare } from "../marking";
import { MarkBadge, when } from "../parts";
import { type Task, taskTitle } from "../tasks";
import { notesOn, type Row } from "./sheet";

interface TableProps {
  tasks: Task[];
  rows: Row[];
  onOpen(answer: Answer): void;
  onRemove(row: Row): void;
}

function mean(marks: Mark[]): string {
  const share = meanShare(marks);
  return share === undefined ? "…" : percent(share);
}

export function Table({ tasks, rows, onOpen, onRemove }: TableProps): JSX.Element {
  return (
    <div class="card scroll marks-table">
      <table class="table">
        <thead>
          <tr>
            <th scope="col">{text().marks.student}</th>
            <th scope="col">{text().marks.score}</th>
            {tasks.map((task) => (
              <th
                key={task.name}
                scope="col"
                title={task.level ? levelWords(task.level).idea : exerciseText(task.name).heading}
              >
                {taskTitle(task)}
              </th>
            ))}
            <th scope="col">{text().marks.saved}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.label} data-student={row.label}>
              <th scope="row">
                {row.label}
                <small>{notesOn(row).join(" ")}</small>
              </th>
              <td data-score={meanShare(row.marks)}>{mean(row.marks)}</td>
              {row.answers.map((answer, index) => {
                const mark = row.marks[index] as Mark;
                const { name, level } = answer.task;
                return (
                  <td
                    key={name}
                    data-level={level && name}
                    data-exercise={level ? undefined : name}
                    data-result={mark.result}
                    data-remark={mark.remark}
                  >
                    <button
                      type="button"
                      disabled={mark.result === "none"}
                      onClick={() => onOpen(answer)}
                    >
                      <MarkBadge {...mark} />
                    </button>
                  </td>
                );
              })}
              <td class="soft unbroken">
                {`${when(row.handIn.savedAt)} `}
                <IconButton
                  variant="small"
                  icon="close"
                  label={text().marks.remove({ name: row.label })}
                  onClick={() => onRemove(row)}
                />
              </td>
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">{text().marks.class}</th>
            <td>{mean(rows.flatMap(({ marks }) => marks))}</td>
            {tasks.map(({ name }, index) => (
              <td key={name}>{mean(rows.flatMap(({ marks }) => marks[index] ?? []))}</td>
            ))}
            <td />
          </tr>
        </tfoot>
      </table>
    </div>
  );
}
