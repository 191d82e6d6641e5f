// The list of checks, and the verdict of the one chosen.
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Check, Exercise, Level, Mark } from "#core";
import { text } from "#messages/code";
import { Icon } from "../../ui/Icon";
import { Prose } from "../../ui/Prose";
import { checkText } from "./exercises";
import { CODE_CHARS_MAX } from "./limit";
import type { Outcome } from "./use-grading";
import { Verdict, VerdictWords } from "./Verdict";

interface ChecksProps {
  exercise: Exercise;
  outcome: Outcome | undefined;
  busy: boolean;
  /** The code has changed since. */
  stale: boolean;
  shown: Mark | undefined;
  onChoose(check: string): void;
}

export function Checks({
  exercise,
  outcome,
  busy,
  stale,
  shown,
  onChoose,
}: ChecksProps): JSX.Element {
  const marks = outcome?.marks ?? [];
  const markOf = ({ name }: Check): Mark | undefined => marks.find(({ check }) => check === name);
  const graded = exercise.checks.filter(({ level }) => level !== "finale");
  const passed = graded.filter((check) => markOf(check)?.flaw === null).length;
  // One mistake often fails several checks, so only the first is marked as a failure.
  const next = graded.map(markOf).find((mark) => mark?.flaw);

  // Where the columns stack, the result would arrive out of sight.
  const heading = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (outcome && matchMedia("(width < 60rem)").matches) heading.current?.scrollIntoView();
  }, [outcome]);

  const row = (check: Check): JSX.Element => {
    const mark = markOf(check);
    const counts = check.level !== "finale";
    const { name, aim } = checkText(exercise.name, check.name);
    const isNext = mark !== undefined && mark === next;
    const isClear = mark?.flaw === null;
    return (
      <li
        key={check.name}
        data-check={counts ? check.name : undefined}
        data-level={check.level}
        data-result={mark && counts ? (isClear ? "pass" : "fail") : undefined}
        data-tone={isNext ? "bad" : !isClear ? "muted" : counts ? "good" : "request"}
      >
        <button
          type="button"
          disabled={!mark}
          title={aim.replaceAll("`", "")}
          aria-pressed={mark && mark === shown}
          onClick={() => onChoose(check.name)}
        >
          <span class="check-sign">
            {(isNext || isClear) && <Icon name={isNext ? "close" : counts ? "check" : "play"} />}
          </span>
          {name}
          {mark && counts && (
            <span class="visually-hidden">
              : {isClear ? text().passed : isNext ? text().fixNext : text().notYet}.{" "}
              {!isClear && <VerdictWords exercise={exercise} mark={mark} />}
            </span>
          )}
        </button>
      </li>
    );
  };
  const group = (level: "basic" | "production", ...others: Level[]): JSX.Element => (
    <div>
      <h3>{text().levels[level]}</h3>
      <ul>
        {exercise.checks.filter((check) => [level, ...others].includes(check.level)).map(row)}
      </ul>
    </div>
  );

  return (
    <section class="code-checks card stack" aria-label={text().checks} aria-busy={busy}>
      <div ref={heading} class="row" role="status">
        <h2>{text().checks}</h2>
        {marks.length > 0 && (
          <span class="badge" data-tone={next ? "request" : "good"}>
            {text().score({ passed, total: graded.length })}
          </span>
        )}
        <span class="soft">{busy ? text().running : stale && text().stale}</span>
      </div>
      <div class="check-groups">
        {group("basic", "finale")}
        {group("production")}
      </div>
      {shown ? (
        <Verdict key={shown.check} exercise={exercise} mark={shown} />
      ) : outcome?.mishap ? (
        <div class="check-verdict" data-tone="wait" role="alert">
          <p>
            {outcome.mishap === "too-long"
              ? text().mishaps["too-long"]({ limit: CODE_CHARS_MAX })
              : text().mishaps[outcome.mishap]}
          </p>
        </div>
      ) : (
        <div class="code-waiting fill">
          <Icon name="bolt" />
          <p>
            <Prose text={text().invitation} />
          </p>
        </div>
      )}
    </section>
  );
}
