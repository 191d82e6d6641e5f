// A Write level: the code lab's own exercise and draft, inside the course.
import "../../code/code.css";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { type Exercise, exercises } from "#core";
import { text } from "#messages/course";
import { Prose } from "../../../ui/Prose";
import { Bench } from "../../code/Bench";
import { checkText } from "../../code/exercises";
import { Guide } from "../../code/Guide";
import { isListing } from "../../code/listings";
import type { Outcome } from "../../code/use-grading";
import { say } from "../words";
import type { Attempt } from "./attempt";
import { Frame, type Result } from "./Frame";

export function WriteBoard({ attempt }: { attempt: Attempt }): JSX.Element {
  const { round, words } = attempt;
  const exercise = useMemo(
    () => exercises().find(({ name }) => name === round.exercise) as Exercise,
    [],
  );
  const [result, setResult] = useState<Result>();

  const onGraded = ({ code, marks }: Outcome): void => {
    setResult(undefined);
    if (marks.length === 0) return;
    const failing = exercise.checks.filter(
      ({ name }) => marks.find(({ check }) => check === name)?.flaw,
    );
    const basic = failing.find(({ level }) => level === "basic");
    // Running the starter is how the level begins, and running the solution is no work.
    if (!isListing(exercise.name, code)) attempt.conclude(!basic, basic?.name ?? "code");
    const sentence = basic
      ? text().write.failing({ check: checkText(exercise.name, basic.name).name })
      : `${say(words.outcomes.written, {})} ${text().write.left({ count: failing.length })}`;
    setResult({ met: !basic, sentence: <Prose text={sentence} /> });
  };

  return (
    <Frame attempt={attempt} figures={{}} result={result}>
      <div class="code-lab">
        <Guide exercise={exercise.name} onHint={attempt.help} />
        <Bench
          exercise={exercise}
          linked={undefined}
          onGraded={onGraded}
          onSolution={attempt.help}
        />
      </div>
    </Frame>
  );
}
