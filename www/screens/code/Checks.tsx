// The list of checks, and the story of the one chosen.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Check, Exercise, Level, Mark } from "#core";
import { Dialog } from "../../ui/Dialog";
import { Icon, IconButton } from "../../ui/Icon";
import { Prose } from "../../ui/Prose";
import { Exhibit } from "./Exhibit";
import { exerciseText } from "./exercises";
import { flawText, mishapText } from "./flaws";
import { text } from "./strings";
import type { Outcome } from "./use-grading";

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
  const words = exerciseText(exercise.name);
  const markOf = ({ name }: Check): Mark | undefined =>
    outcome?.marks.find(({ check }) => check === name);
  const passes = (check: Check): boolean => markOf(check)?.flaw === null;
  const graded = exercise.checks.filter(({ level }) => level !== "finale");
  const passed = graded.filter(passes).length;

  // Where the columns stack, the result would arrive out of sight.
  const heading = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (outcome && matchMedia("(width < 60rem)").matches) heading.current?.scrollIntoView();
  }, [outcome]);

  const row = (check: Check): JSX.Element => {
    const mark = markOf(check);
    const tried = Boolean(mark?.runs);
    const counts = check.level !== "finale";
    const [name, aim] = words.checks[check.name] ?? [];
    return (
      <li
        key={check.name}
        data-check={counts ? check.name : undefined}
        data-level={check.level}
        data-result={outcome && counts ? (passes(check) ? "pass" : "fail") : undefined}
        data-tone={!tried ? "muted" : mark?.flaw ? "bad" : counts ? "good" : "request"}
      >
        <button
          type="button"
          disabled={!mark}
          title={aim?.replaceAll("`", "")}
          aria-pressed={mark && mark === shown}
          onClick={() => onChoose(check.name)}
        >
          <span class="check-sign">
            {tried && <Icon name={mark?.flaw ? "close" : counts ? "check" : "play"} />}
          </span>
          {name}
          {mark && counts && (
            <span class="visually-hidden">
              : {mark.flaw ? <Sentence exercise={exercise} mark={mark} /> : text().passed}
            </span>
          )}
        </button>
      </li>
    );
  };
  const group = (level: Level): JSX.Element | false => {
    const checks = exercise.checks.filter((check) => check.level === level);
    return (
      checks.length > 0 && (
        <div>
          <h3>{text().levels[level]}</h3>
          <ul>{checks.map(row)}</ul>
        </div>
      )
    );
  };

  return (
    <section class="code-checks card stack" aria-label={text().checks} aria-busy={busy}>
      <div ref={heading} class="row" role="status">
        <h2>{text().checks}</h2>
        {outcome && (
          <span class="badge" data-tone={passed === graded.length ? "good" : "bad"}>
            {text().score(passed, graded.length)}
          </span>
        )}
        <span class="soft">{busy ? text().running : stale && text().stale}</span>
      </div>
      <div class="check-groups">
        {group("basic")}
        {graded.some(({ level }) => level === "production") && (
          <div class="stack">
            {group("production")}
            {group("finale")}
          </div>
        )}
      </div>
      {shown ? (
        <FaultViewSpec key={shown.check} exercise={exercise} mark={shown} />
      ) : outcome?.mishap ? (
        <div class="check-verdict" data-tone="bad" role="alert">
          <p>
            <Prose text={mishapText()[outcome.mishap]} />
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

interface MarkProps {
  exercise: Exercise;
  mark: Mark;
}

function Sentence({ exercise, mark: { check, flaw, runs, cutShort } }: MarkProps): JSX.Element {
  const { checks, names } = exerciseText(exercise.name);
  const { faultsMax = 0 } = exercise.checks.find(({ name }) => name === check) ?? {};
  if (!flaw) {
    const searched = faultsMax > 0 ? ` ${text().survived(runs, faultsMax)}` : "";
    return (
      <Prose text={`${checks[check]?.[1]}${searched}${cutShort ? ` ${text().cutShort}` : ""}`} />
    );
  }
  if (runs === 0) return <>{text().notTried(checks[exercise.checks[0]?.name ?? ""]?.[0] ?? "")}</>;
  return (
    <>
      <Prose text={flawText(flaw, names)} />
      {/* The learner's own words are no markup. */}
      {"message" in flaw && <samp> {flaw.message}</samp>}
    </>
  );
}

function FaultViewSpec({ exercise, mark }: MarkProps): JSX.Element {
  const [enlarged, setEnlarged] = useState(false);
  const pictured = mark.trace.length > 0 || mark.evidence !== null;
  const verdict = (
    <p>
      <Sentence exercise={exercise} mark={mark} />
    </p>
  );
  return (
    <>
      <div class="check-verdict" data-tone={mark.flaw ? "bad" : "good"}>
        <div role="status">{verdict}</div>
        {pictured && (
          <IconButton
            variant="small"
            icon="expand"
            label={text().enlarge}
            onClick={() => setEnlarged(true)}
          />
        )}
      </div>
      {pictured && !enlarged && <Exhibit exercise={exercise.name} mark={mark} />}
      {enlarged && (
        <Dialog
          class="tall"
          title={exerciseText(exercise.name).checks[mark.check]?.[0] ?? ""}
          onClose={() => setEnlarged(false)}
        >
          {verdict}
          <Exhibit exercise={exercise.name} mark={mark} />
        </Dialog>
      )}
    </>
  );
}
