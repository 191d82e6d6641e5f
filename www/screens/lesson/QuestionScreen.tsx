// A question on the projector or a phone: the run stands at its start until someone answers.
import "../course/controls/controls.css";
import "../course/level/level.css";
import "./lesson.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { text as courseText } from "#messages/course";
import { text } from "#messages/lesson";
import { playOrSkip } from "../../lab-kit/clicker";
import { Figures } from "../../lab-kit/Figures";
import { type Runs, type Session, SIDES } from "../../lab-kit/page";
import { paramText, valueText } from "../../lab-kit/param-text";
import { type Playback, usePlayback } from "../../lab-kit/playback";
import { runSide, useRuns } from "../../lab-kit/runs";
import { headline, Side } from "../../lab-kit/Side";
import { Results, timelineOf } from "../../lab-kit/SideBySide";
import { differs } from "../../lab-kit/session";
import { useJob } from "../../platform/core/use-job";
import { editQuery, keyword, route } from "../../platform/route";
import { BadLink } from "../../ui/BadLink";
import { Failure } from "../../ui/Failure";
import { useAbandonedFocus } from "../../ui/focus";
import { Icon } from "../../ui/Icon";
import { moveOn, useClicker, wayOn } from "../../ui/presenter";
import { WATCH } from "../course/referee";
import { useCue } from "../room/cue";
import { type LabQuestion, QUESTION_NAMES, readQuestion } from "./question";

export function QuestionScreen(): JSX.Element {
  const { query, visit } = route.value;
  const question = readQuestion(query);
  if ("type" in question) return <BadLink problem={question} screen="teach" />;
  const move = keyword(query, "moves");
  if (move && move !== WATCH && question.options.every(({ name }) => name !== move))
    return <BadLink problem={{ type: "illegal-move", value: move.slice(0, 60) }} screen="teach" />;
  return <Asked key={visit} question={question} move={move || undefined} />;
}

/** A goal shows its first two options, and once answered a wrong one beside a right one. */
function shownSession({ session, options, comparing }: LabQuestion, move = "", right?: string[]) {
  if (!comparing) return session;
  const names = options.map(({ name }) => name);
  const [first = "", second = ""] = names;
  if (!move || !right) return comparing(first, second);
  const pick = (isRight: boolean): string =>
    [move, ...names].find((name) => names.includes(name) && right.includes(name) === isRight) ??
    (isRight ? second : first);
  return comparing(pick(false), pick(true));
}

function Asked({ question, move }: { question: LabQuestion; move?: string | undefined }) {
  const answer = useJob("", question.answer);
  const right = answer.value;
  const session = shownSession(question, move, right);
  const job = useRuns(session, runSide);
  const isRevealed = move !== undefined && right !== undefined && job.fresh;
  const playback = usePlayback(
    useMemo(() => job.value && { ...job.value }, [job.value, isRevealed]),
    (runs) => timelineOf(question.picture, runs),
    (cued) => (isRevealed ? cued.begin() : cued.scrub(0)),
  );
  const isOver = isRevealed && playback.finished.value;
  const nextButton = useAbandonedFocus<HTMLAnchorElement>(isOver);
  const choose = (name: string | null): void => editQuery({ moves: name });

  useCue({
    name: JSON.stringify([
      ...QUESTION_NAMES.map((name) => route.value.query.get(name)),
      session.link.seed,
    ]),
    kind: "poll",
    card: { wording: question.wording, labels: question.options.map(({ label }) => label) },
    hasBegun: move !== undefined,
    answers: isOver
      ? right.map((answer) => question.options.findIndex(({ name }) => name === answer))
      : undefined,
  });
  useClicker((direction) => {
    const isStuck = answer.error !== undefined || job.error !== undefined || job.cancelled;
    if (isStuck || (direction > 0 ? isOver : !move)) moveOn(direction);
    else if (direction < 0 || !move) choose(direction < 0 ? null : WATCH);
    else if (isRevealed) playOrSkip(playback, direction);
  });

  if (answer.error !== undefined) return <Failure error={answer.error} />;
  const met = isOver && right.includes(move);
  const mood = !isOver || move === WATCH ? "plain" : met ? "met" : "missed";
  const rightLabels = question.options.filter(({ name }) => right?.includes(name));
  const onward = wayOn(1);
  return (
    <div class="level asked" data-revealed={isRevealed} aria-busy={answer.busy}>
      <h1 class="goal" data-goal="question" data-met={String(met)}>
        <span class="goal-sign">
          <Icon name={met ? "check" : "question"} />
        </span>
        <span>{question.wording}</span>
      </h1>
      <Results job={job}>
        {job.value && <Picture {...{ question, session, playback, isRevealed }} runs={job.value} />}
      </Results>
      <div class="answering stack">
        <fieldset class="choices" aria-label={courseText().yourMove}>
          {question.options.map(({ name, label }) => (
            <button
              key={name}
              type="button"
              class="choice"
              data-move={name}
              data-answer={(isOver && right.includes(name)) || undefined}
              aria-pressed={move === name}
              disabled={move !== undefined}
              onClick={() => choose(name)}
            >
              {isOver && right.includes(name) && <Icon name="check" />}
              <span>{label}</span>
            </button>
          ))}
        </fieldset>
        <div class="level-foot" data-mood={mood}>
          <p role="status">
            {mood !== "plain" && <b>{`${courseText().leads[mood]({ isPrediction: true })} `}</b>}
            {isOver
              ? text().answerIs({
                  count: rightLabels.length,
                  labels: rightLabels.map(({ label }) => label).join("; "),
                })
              : [question.task, ...otherSettings(question, session)].join(" · ")}
          </p>
          <div class="level-actions">
            <button type="button" class="button" onClick={() => choose(move ? null : WATCH)}>
              <Icon name={move ? "reset" : "play"} />
              {move ? courseText().again : text().reveal}
            </button>
            {onward && (
              <a ref={nextButton} class={isOver ? "button primary" : "button quiet"} href={onward}>
                {courseText().next}
                <Icon name="next" />
              </a>
            )}
          </div>
        </div>
      </div>
    </div>
  );
}

/** What the lab has up front, and any difference for which the sides' headings have no room. */
function otherSettings({ session: { lab, page, link } }: LabQuestion, shown: Session): string[] {
  const preset = lab.presets.find(({ name }) => name === link.preset) ?? lab.presets[0];
  const isUpFront = (name: string) => preset?.controls.includes(name) && !link.fixed.includes(name);
  return lab.params
    .filter(({ name }) =>
      differs(shown, name) ? !headline(shown, true).includes(name) : isUpFront(name),
    )
    .map((param) => {
      const [a, b] = SIDES.map((side) =>
        valueText(page, param, shown.link[side].settings[param.name] ?? ""),
      );
      return `${paramText(page, param.name).label}: ${a === b ? a : `${a} (A), ${b} (B)`}`;
    });
}

interface PictureProps {
  question: LabQuestion;
  session: Session;
  runs: Runs;
  playback: Playback;
  isRevealed: boolean;
}

/** A series may hold its last value from the first instant, so hidden figures have none. */
const UNPLAYED = { series: [], summary: {}, endUs: 0 };

function Picture({ question, session, runs, playback, isRevealed }: PictureProps): JSX.Element {
  const { picture, figure } = question;
  const { time } = playback;
  return (
    <div class="sides">
      {SIDES.map((side) => {
        const run = runs[side];
        const spec = picture.figures(run, runs).find(({ metric }) => metric === figure);
        return (
          <Side key={side} session={session} side={side} readOnly>
            <Figures
              page={session.page}
              figures={[{ tone: "request", ...spec, metric: figure, lead: true, note: undefined }]}
              run={isRevealed ? run : UNPLAYED}
              time={time}
            />
            <div class="veiled stack fill" inert={!isRevealed}>
              <picture.Scene run={run} runs={runs} time={time} endUs={playback.endUs.value} />
            </div>
          </Side>
        );
      })}
    </div>
  );
}
