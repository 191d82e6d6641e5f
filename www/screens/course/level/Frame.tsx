// What every level has around its scene: the goal above, and below it a sentence and the way on.
import "./level.css";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { text } from "#messages/course";
import { route } from "../../../platform/route";
import { useAbandonedFocus } from "../../../ui/focus";
import { Icon } from "../../../ui/Icon";
import { Prose } from "../../../ui/Prose";
import { moveOn, useClicker, wayOn } from "../../../ui/presenter";
import { assignment } from "../../homework/assignment";
import { KindIcon } from "../LevelMarks";
import { neighbour } from "../path";
import { isRoundDone } from "../progress";
import { isStepwise } from "../referee";
import { type Figures, say } from "../words";
import type { Attempt } from "./attempt";
import { Trail } from "./Trail";

export interface Result {
  /** `undefined` for a prediction that was only watched. */
  met: boolean | undefined;
  sentence: ComponentChildren;
}

interface FrameProps {
  attempt: Attempt;
  /** Of the round before any move, for its goal and hints. */
  figures: Figures;
  /** Once the try is over and the picture has shown it. */
  result: Result | undefined;
  /** Starts again. Absent where there is nothing to undo. */
  onRetry?: (() => void) | undefined;
  /** The round's own main button. */
  action?: ComponentChildren;
  /** A clicker's press forward, while the round has more to show. */
  onForward?: (() => void) | undefined;
  children: ComponentChildren;
}

export function Frame({
  attempt,
  figures,
  result,
  onRetry,
  action,
  onForward,
  children,
}: FrameProps): JSX.Element {
  const { level, round, words, hint } = attempt;
  const met = result?.met === true;
  const isFinished = met || (result !== undefined && level.kind === "predict");
  const nextLink = useAbandonedFocus<HTMLAnchorElement>(isFinished);
  const retryButton = useAbandonedFocus<HTMLButtonElement>(result !== undefined && !isFinished);

  // A screen reader then starts each round from its goal, and Tab goes straight into the scene.
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (route.peek().visit > 0) heading.current?.focus({ preventScroll: true });
  }, []);

  useClicker((direction) => {
    if (direction > 0 && onForward && !isFinished && !assignment.value) onForward();
    else if (direction < 0 && !attempt.isFresh)
      attempt.demonstrate(isStepwise(round) ? attempt.moves.slice(0, -1) : []);
    else moveOn(direction, neighbour(level, round, direction));
  });

  const mood = hint ? "hint" : result?.met === undefined ? "plain" : met ? "met" : "missed";
  // Not while a try is playing, when "Next" would give its verdict away.
  const mayGoOn = isFinished || (isRoundDone(level, round) && (attempt.isFresh || !!result));
  return (
    <div class="level" data-level-kind={level.kind}>
      {!attempt.isInRoom && <Trail attempt={attempt} />}
      <h1 ref={heading} tabIndex={-1} class="goal" data-goal={round.name} data-met={String(met)}>
        <span class="goal-sign">
          {met ? <Icon name="check" /> : <KindIcon kind={level.kind} />}
        </span>
        <span>
          <Prose text={say(words.goal, figures)} />
        </span>
      </h1>
      <div class="level-scene">{children}</div>
      <div class="level-foot" data-mood={mood}>
        <p role="status">
          {mood !== "plain" && <b>{`${lead(mood, attempt)} `}</b>}
          {result && !hint ? (
            result.sentence
          ) : (
            <Prose text={say(hint ? words.hints[hint] : words.setup, figures)} />
          )}
        </p>
        <div class="level-actions">
          {!isFinished && <HintButton attempt={attempt} />}
          {action}
          {onRetry && (
            <button
              ref={retryButton}
              type="button"
              class={result && !isFinished ? "button primary" : "button"}
              onClick={onRetry}
            >
              <Icon name="reset" />
              {isFinished ? text().again : text().retry}
            </button>
          )}
          <a
            ref={nextLink}
            class={isFinished ? "button primary" : "button quiet"}
            href={wayOn(1, neighbour(level, round, 1))}
          >
            {mayGoOn ? text().next : text().skip}
            <Icon name="next" />
          </a>
        </div>
      </div>
    </div>
  );
}

function lead(mood: "hint" | "met" | "missed", { level, isShown }: Attempt): string {
  if (mood === "hint") return text().hintLead;
  return isShown && mood === "met"
    ? text().shownLead
    : text().leads[mood]({ isPrediction: level.kind === "predict" });
}

/** One hint at a time, and after the last the answer, unless this is homework or a room. */
function HintButton({ attempt }: { attempt: Attempt }): JSX.Element | null {
  const { round, hintsTaken } = attempt;
  const hasHint = hintsTaken < round.hints.length;
  if (!hasHint && (!round.solution || assignment.value || attempt.isInRoom)) return null;
  return (
    <button
      type="button"
      class="button"
      onClick={hasHint ? attempt.takeHint : () => attempt.demonstrate()}
    >
      <Icon name="bulb" />
      {hasHint ? text().hint({ taken: hintsTaken }) : text().showMe}
    </button>
  );
}
