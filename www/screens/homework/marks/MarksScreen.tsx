// `#/marks`: regrades the class's files, and shows who understood what.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { text } from "#messages/homework";
import { LANGUAGE_NAMES } from "#messages/languages";
import { list } from "../../../i18n/format";
import { LANGUAGES, type Language } from "../../../i18n/language";
import { toSpreadsheet } from "../../../lab-kit/study/csv";
import { download } from "../../../platform/download";
import { Icon } from "../../../ui/Icon";
import { verdicts } from "../marker";
import { type Answer, answerOf, markOf } from "../marking";
import { FileButton } from "../parts";
import { allTasks, tasksNamed, taskTitle } from "../tasks";
import { useMarking } from "../use-marking";
import { hasWork, isSame } from "../work";
import { withCopies } from "./copies";
import { Details } from "./Details";
import { Receipts, useIntake } from "./Intake";
import { MistakeList } from "./MistakeList";
import { commonMistakes } from "./mistakes";
import { assignmentsOf, keptFiles, readRoster, studentsOf } from "./roster";
import { type Row, toCells } from "./sheet";
import { Table } from "./Table";

const EVERYTHING = "*";

export function MarksScreen(): JSX.Element {
  const { intake, take, forget } = useIntake();
  const [choice, setChoice] = useState<string>();
  const [opened, setOpened] = useState<Answer>();

  const { roster, assignments, set, tasks, entries, answers } = useMemo(() => {
    const roster = readRoster(keptFiles.value);
    const assignments = assignmentsOf(roster);
    const chosen = assignments.find(({ tasks }) => tasks.join() === choice) ?? assignments[0];
    const set = choice === EVERYTHING ? undefined : chosen;
    const tasks = set
      ? tasksNamed(set.tasks)
      : allTasks().filter((task) => roster.some((handIn) => hasWork(task, handIn)));
    const entries = studentsOf(roster).map((student) => ({
      ...student,
      answers: tasks.map((task) => answerOf(task, student.handIn)),
      isOffTask: !!set && !isSame(student.handIn.assignment?.tasks, set.tasks),
    }));
    return {
      roster,
      assignments,
      set,
      tasks,
      entries: withCopies(entries),
      answers: entries.flatMap((one) => one.answers),
    };
  }, [keptFiles.value, choice]);

  const marking = useMarking(answers);
  const { known, done, total } = marking;
  const rows = entries.map(
    (entry): Row => ({ ...entry, marks: entry.answers.map((answer) => markOf(answer, known)) }),
  );
  const labelOf = (answer: Answer): string | undefined =>
    rows.find(({ answers }) => answers.includes(answer))?.label;
  const crashed = answers.filter(({ decisive }) =>
    decisive.some(({ key }) => known[key] === "crashed"),
  );
  const openedLabel = opened && labelOf(opened);

  const saveCsv = (language: Language): void =>
    download(`riprova-${language}.csv`, toSpreadsheet(toCells(tasks, rows), language));
  const clear = (): void => {
    keptFiles.value = [];
    verdicts.value = {};
    forget();
  };
  const pickers = (
    <>
      <FileButton takes="files" label={text().marks.files} onFiles={take} />
      <FileButton takes="folder" label={text().marks.folder} onFiles={take} />
    </>
  );

  return (
    <div class="marks stack" aria-busy={done < total}>
      <div class="row">
        <h1>{text().marks.title}</h1>
        {assignments.length > 0 && (
          <select
            aria-label={text().homework}
            value={set?.tasks.join() ?? EVERYTHING}
            onChange={({ currentTarget }) => setChoice(currentTarget.value)}
          >
            {assignments.map(({ title, tasks }) => (
              <option key={tasks.join()} value={tasks.join()}>
                {title || list(tasksNamed(tasks).map(taskTitle))}
              </option>
            ))}
            <option value={EVERYTHING}>{text().marks.everything}</option>
          </select>
        )}
        {done < total && <progress aria-label={text().results.pending} value={done} max={total} />}
        <span class="fill soft unbroken">{done < total && `${done} / ${total}`}</span>
        {rows.length > 0 && (
          <>
            {pickers}
            {LANGUAGES.map((language) => (
              <button
                key={language}
                type="button"
                class="button"
                title={text().marks.csv}
                onClick={() => saveCsv(language)}
              >
                <Icon name="download" />
                {`CSV (${LANGUAGE_NAMES[language]})`}
              </button>
            ))}
            <button type="button" class="button" onClick={clear}>
              {text().marks.clear}
            </button>
          </>
        )}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="scroll receipts" role="status" tabIndex={0}>
        {crashed.map((answer, index) => (
          <p key={index} data-fate="crashed">
            {text().marks.crashed({ name: labelOf(answer) ?? "", task: taskTitle(answer.task) })}{" "}
            <button type="button" class="button small" onClick={() => marking.runAgain(answer)}>
              {text().marks.runAgain}
            </button>
          </p>
        ))}
        <Receipts intake={intake} />
      </div>
      {rows.length === 0 ? (
        <div class="drop-zone">
          <Icon name="download" />
          <h2>{text().marks.drop}</h2>
          <p>{text().marks.note}</p>
          <div class="row">{pickers}</div>
        </div>
      ) : (
        <div class="marks-body">
          <Table
            tasks={tasks}
            rows={rows}
            onOpen={setOpened}
            onRemove={({ handIn }) => {
              keptFiles.value = roster.filter((other) => other !== handIn);
            }}
          />
          <MistakeList
            all={commonMistakes(answers, known)}
            students={rows.length}
            isBusy={done < total}
          />
        </div>
      )}
      {opened && openedLabel && (
        <Details
          label={openedLabel}
          answer={opened}
          marking={marking}
          onClose={() => setOpened(undefined)}
        />
      )}
    </div>
  );
}
