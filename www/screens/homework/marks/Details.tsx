// One student's work on one task: the code beside its failing run, or each try at a level.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Exercise, exercises } from "#core";
import { text } from "#messages/homework";
import { Dialog } from "../../../ui/Dialog";
import { Icon } from "../../../ui/Icon";
import { Prose } from "../../../ui/Prose";
import { Checks } from "../../code/Checks";
import { faultyLine } from "../../code/explanation";
import { useGrading } from "../../code/use-grading";
import { describeMoves } from "../../course/moves";
import { type Answer, markOf } from "../marking";
import { MarkBadge } from "../parts";
import { taskTitle } from "../tasks";
import type { Marking } from "../use-marking";
import { replayLink } from "./mistakes";

/** Far above any program. A file of nothing but line breaks must not freeze the page. */
const LINES_MAX = 5_000;

interface DetailsProps {
  label: string;
  answer: Answer;
  marking: Marking;
  onClose(): void;
}

export function Details({ label, answer, marking, onClose }: DetailsProps): JSX.Element {
  const { task, code, tries } = answer;
  const { level } = task;
  const mark = markOf(answer, marking.known);
  // Only code that has already run to its end is run again unasked.
  const hasRun = mark.result !== "unmarked" && mark.result !== "pending";
  return (
    <Dialog
      class={code ? "tall handed" : ""}
      title={`${label}: ${taskTitle(task)}`}
      onClose={onClose}
    >
      <div class="row">
        <MarkBadge {...mark} />
        {mark.result === "unmarked" && (
          <button type="button" class="button small" onClick={() => marking.runAgain(answer)}>
            {text().marks.runAgain}
          </button>
        )}
      </div>
      {code && <Program name={task.name} code={code} mayRun={hasRun} />}
      {level &&
        tries.map((tried, index) => {
          const verdict = marking.known[tried.trial.key];
          if (typeof verdict !== "object") {
            return <p key={index}>{verdict ? text().remarks[verdict] : text().results.pending}</p>;
          }
          const isMet = verdict.length === 0;
          return (
            <a key={index} class="level-link" href={replayLink(level, tried)}>
              <span class="badge" data-tone={isMet ? "good" : "bad"}>
                <Icon name={isMet ? "check" : "close"} />
                {text().marks.tried({ isMet, round: level.rounds.indexOf(tried.round) + 1 })}
              </span>
              <span class="fill">
                <Prose text={describeMoves(level, tried.round, tried.moves)} />
              </span>
              <Icon name="play" />
            </a>
          );
        })}
    </Dialog>
  );
}

function Program({
  name,
  code,
  mayRun,
}: {
  name: string;
  code: string;
  mayRun: boolean;
}): JSX.Element {
  const [chosen, setChosen] = useState<string>();
  const { busy, outcome, run } = useGrading(name, ({ marks }) =>
    setChosen((marks.find(({ flaw }) => flaw) ?? marks[0])?.check),
  );
  useEffect(() => {
    if (mayRun) run(code);
  }, [mayRun]);
  const shown = outcome?.marks.find(({ check }) => check === chosen);
  const faulty = shown && faultyLine(shown);
  return (
    <div class="fill scroll">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <ol class="handed-code" tabIndex={0}>
        {code.split("\n", LINES_MAX).map((line, index) => (
          <li key={index}>{index + 1 === faulty ? <mark>{line}</mark> : line}</li>
        ))}
      </ol>
      {mayRun && (
        <Checks
          exercise={exercises().find((exercise) => exercise.name === name) as Exercise}
          outcome={outcome}
          busy={busy}
          stale={false}
          shown={shown}
          onChoose={setChosen}
        />
      )}
    </div>
  );
}
