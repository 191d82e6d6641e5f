// A Mend round: lines go into a listing, and the code lab's grader attacks whatever they make.
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Mark } from "#core";
import { text as codeText } from "#messages/code";
import { text } from "#messages/course";
import { language } from "../../../i18n/language";
import { parts } from "../../../platform/core/parts";
import { useJob } from "../../../platform/core/use-job";
import { href } from "../../../platform/route";
import { BadLink } from "../../../ui/BadLink";
import { Code } from "../../../ui/Code";
import { Icon } from "../../../ui/Icon";
import { Prose } from "../../../ui/Prose";
import { explanation, faultyLine } from "../../code/explanation";
import { gradeInSandbox } from "../../code/sandbox";
import { Sentences } from "../../code/Verdict";
import { useCue } from "../../room/cue";
import { roundCue } from "../../room/round-cue";
import { Assembly } from "../controls/Assembly";
import { assemble, exerciseOf, filled, illegalLine, mendSubmission } from "../listings";
import { gradedBeats } from "../stage/graded-beats";
import { Stage } from "../stage/Stage";
import { useReveal } from "../stage/use-reveal";
import { worldOf } from "../stage/worlds";
import { say } from "../words";
import type { Attempt } from "./attempt";
import { Frame, type Result } from "./Frame";

/** The verdict is known before the replay starts, so the replay need not build suspense. */
const REPLAY_SPEED = 1.8;

export function MendBoard({ attempt }: { attempt: Attempt }): JSX.Element {
  const value = illegalLine(attempt.round, attempt.moves)?.slice(0, 60);
  if (value === undefined) return <Mend attempt={attempt} />;
  return <BadLink problem={{ type: "illegal-move", value }} screen="course" />;
}

function Mend({ attempt }: { attempt: Attempt }): JSX.Element {
  const { round, moves, words, isFresh } = attempt;
  const exercise = exerciseOf(round.listing ?? "");
  useCue(roundCue(attempt));
  // The link has only what was run. Until then the lines stand here.
  const [draft, setDraft] = useState(moves);
  const placed = isFresh ? draft : moves;
  const job = useJob(isFresh ? null : moves.join(), ({ signal }) =>
    gradeInSandbox(mendSubmission(round, moves), signal),
  );
  const grade = !isFresh && job.fresh ? job.value : undefined;
  const marks = typeof grade === "object" ? grade.marks : undefined;
  const failed = marks?.find(({ flaw }) => flaw);
  const mark = failed ?? marks?.find(({ check }) => check === round.showcase);

  useEffect(() => {
    if (marks) attempt.conclude(!failed);
  }, [marks]);
  // Unpacked while the learner reads, so that the first verdict is as quick as the rest.
  useEffect(() => void parts.loadSandbox(), []);
  const edit = (next: string[]): void => {
    setDraft(next);
    if (!isFresh) attempt.restart();
  };

  const result = (): Result | undefined => {
    if (typeof grade === "string") {
      return { met: undefined, sentence: say(codeText().mishaps[grade] as string, {}) };
    }
    if (!marks) return undefined;
    if (failed) return { met: false, sentence: <Failure attempt={attempt} mark={failed} /> };
    const attacks = marks.reduce((sum, { runs }) => sum + runs, 0);
    const whole = href("code", new URLSearchParams({ exercise, code: assemble(round, moves) }));
    const sentence = (
      <>
        <Prose text={say(words.outcomes.mended, { attacks })} />{" "}
        <a href={whole}>{text().wholeProgram}</a>
      </>
    );
    return { met: true, sentence };
  };

  return (
    <Frame
      attempt={attempt}
      figures={{}}
      result={result()}
      onRetry={isFresh ? undefined : () => edit(placed)}
      action={
        isFresh && (
          <button
            type="button"
            class="button primary run"
            onClick={() => attempt.play(filled(round, placed))}
          >
            <Icon name="play" />
            {text().mend.run}
          </button>
        )
      }
      onForward={() => attempt.demonstrate()}
    >
      <div class="beside mend" data-played={!isFresh || undefined} aria-busy={job.busy}>
        <Assembly
          round={round}
          placed={placed}
          faultyLine={failed && faultyLine(failed)}
          onChange={edit}
        />
        <Replay key={mark} exercise={exercise} mark={mark} busy={job.busy} />
      </div>
    </Frame>
  );
}

/** A trap has a sentence of its own. Anything else gets the grader's, with the line that it names. */
function Failure({ attempt, mark }: { attempt: Attempt; mark: Mark }): JSX.Element {
  const { round, moves, words } = attempt;
  const own = words.wrong[filled(round, moves).join()];
  if (own) return <Prose text={say(own, {})} />;
  const line = assemble(round, moves).split("\n")[(faultyLine(mark) ?? 0) - 1];
  return (
    <>
      <Sentences all={explanation(exerciseOf(round.listing ?? ""), mark)} />{" "}
      {line && <Code class="named-line">{line.trim()}</Code>}
    </>
  );
}

function Replay({
  exercise,
  mark,
  busy,
}: {
  exercise: string;
  mark: Mark | undefined;
  busy: boolean;
}): JSX.Element {
  const trace = mark?.trace ?? [];
  const world = worldOf(exercise, trace);
  const beats = useMemo(
    () => (mark ? gradedBeats(exercise, mark, world) : []),
    [mark, language.value],
  );
  const shown = useReveal(beats, { speed: REPLAY_SPEED });
  return (
    <Stage
      world={world}
      beats={beats}
      shown={shown}
      hasKeys={exercise === "pay" || exercise === "handler"}
      hasDisk={exercise === "checkout"}
    >
      {!mark && <p class="stage-note">{busy ? text().mend.attacking : text().mend.invitation}</p>}
    </Stage>
  );
}
