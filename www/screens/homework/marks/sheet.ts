// The class's marks as rows, for the screen and for a spreadsheet.
import { text } from "#messages/homework";
import { list } from "../../../i18n/format";
import type { Cell } from "../../../lab-kit/study/csv";
import { type Answer, type Mark, meanShare } from "../marking";
import { type Task, taskTitle } from "../tasks";
import type { Copy } from "./copies";
import type { Student } from "./roster";

export interface Row extends Student {
  answers: Answer[];
  marks: Mark[];
  copies: Copy[];
  /** The file was saved for other tasks than those being marked. */
  isOffTask: boolean;
}

const NAMES_MAX = 3;

export function notesOn({ hasNamesake, sharesWith, copies, isOffTask, handIn }: Row): string[] {
  const { notes } = text().marks;
  return [
    hasNamesake && notes.namesake,
    sharesWith.length > 0 && notes.shares({ names: list(sharesWith.slice(0, NAMES_MAX)) }),
    ...copies.map(({ task, labels }) =>
      notes.copy({ task: taskTitle(task), names: list(labels.slice(0, NAMES_MAX)) }),
    ),
    isOffTask && notes.offTask({ hasOther: handIn.assignment !== null }),
  ].filter((note) => note !== false);
}

/** Marks are percentages. What has no mark stays empty, and the notes say why. */
export function toCells(tasks: Task[], rows: Row[]): Cell[][] {
  const { student, saved, score, remarks } = text().marks;
  const percent = (share: number | undefined): Cell =>
    share === undefined ? "" : Math.round(share * 1000) / 10;
  const body = rows.map((row) => {
    const { label, handIn, marks } = row;
    const remarked = tasks.flatMap(({ name }, index) => {
      const remark = marks[index]?.remark;
      return remark ? `${name}: ${text().remarks[remark]}.` : [];
    });
    return [
      label,
      new Date(handIn.savedAt),
      percent(meanShare(marks)),
      ...marks.map((mark) => (mark.result === "unmarked" ? "" : percent(meanShare([mark])))),
      [...notesOn(row), ...remarked].join(" "),
    ];
  });
  return [
    [student, saved, `${score} %`, ...tasks.map(({ name }) => `${name} %`), remarks],
    ...body,
  ];
}
