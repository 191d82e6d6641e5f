// A lesson's steps. The draft's can be timed, noted, moved and removed, by buttons alone.
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { text as courseText } from "#messages/course";
import { text } from "#messages/lesson";
import { language } from "../../i18n/language";
import { href, hrefOf, withChanges } from "../../platform/route";
import { IconButton } from "../../ui/Icon";
import { editStep, moveStep, removeStep } from "./edit";
import { type Lesson, LIMITS, minuteOf, type Step } from "./lesson";
import { readRun } from "./question";
import { levelOf, linkOf, stepTitle } from "./steps";

const TOOLS = ["up", "down", "remove"] as const;
type Tool = (typeof TOOLS)[number];

export function StepList({ lesson, isDraft }: { lesson: Lesson; isDraft?: boolean }): JSX.Element {
  const { steps } = lesson;
  const list = useRef<HTMLOListElement>(null);
  const [used, setUsed] = useState<{ tool: Tool; index: number; said: string }>();
  // The focus follows the step, so that pressing again moves it further.
  useLayoutEffect(() => {
    if (!used) return;
    const row = list.current?.children[Math.min(used.index, steps.length - 1)];
    const buttons = [...(row?.querySelectorAll("button") ?? [])];
    [buttons[TOOLS.indexOf(used.tool)], ...buttons].find((button) => !button?.disabled)?.focus();
  }, [used]);

  const use = (tool: Tool, from: number, title: string): void => {
    const index = from + { up: -1, down: 1, remove: 0 }[tool];
    if (tool === "remove") removeStep(from);
    else moveStep(from, index);
    setUsed({ tool, index, said: text().moved({ tool, title, nth: index + 1 }) });
  };
  return (
    <>
      <ol ref={list} class="card steps" aria-label={text().steps}>
        {steps.map((step, index) => (
          <Row
            key={index}
            {...{ step, index }}
            minute={minuteOf(lesson, index)}
            isLast={index === steps.length - 1}
            onTool={isDraft ? use : undefined}
          />
        ))}
      </ol>
      <p class="visually-hidden" role="status">
        {used?.said}
      </p>
    </>
  );
}

/** Where a lab run is made a question, or a question is reworded. */
function askLink(hash: string, index: number): string | undefined {
  const { screen, query } = linkOf(hash);
  const asked = screen === "question" ? query : new URLSearchParams({ run: hash });
  if ("type" in readRun(asked)) return undefined;
  return href("ask", withChanges(asked, { moves: null, step: String(index + 1) }));
}

interface RowProps {
  step: Step;
  index: number;
  minute: number;
  isLast: boolean;
  onTool: ((tool: Tool, index: number, title: string) => void) | undefined;
}

function Row({ step, index, minute, isLast, onTool }: RowProps): JSX.Element {
  const { link, minutes, note } = step;
  const [title, ask] = useMemo(
    () => [stepTitle(link) ?? link, onTool && askLink(link, index)] as const,
    [link, language.value],
  );
  const isQuestion = linkOf(link).screen === "question";
  const level = levelOf(linkOf(link));
  const kind = level ? courseText().kinds[level.kind] : isQuestion && text().question;
  const label = (part: Tool | "minutes" | "note"): string => text().stepPart({ part, title });
  return (
    <li>
      <span class="step-minute soft">{`${minute}′`}</span>
      <p class="step-title">
        <a href={hrefOf(link)}>{title}</a> {kind && <span class="soft">{kind}</span>}{" "}
        {ask && (
          <a class="button small" href={ask}>
            {isQuestion ? text().reword : text().makeQuestion}
          </a>
        )}
      </p>
      {onTool ? (
        <>
          <div class="row step-tools">
            <input
              type="number"
              min={0}
              max={LIMITS.minutes}
              aria-label={label("minutes")}
              value={minutes}
              onChange={({ currentTarget: input }) => {
                const typed = Math.round(input.valueAsNumber);
                const kept = Number.isNaN(typed)
                  ? minutes
                  : Math.min(Math.max(typed, 0), LIMITS.minutes);
                input.value = String(kept);
                editStep(index, { minutes: kept });
              }}
            />
            <span class="soft fill">min</span>
            {TOOLS.map((tool) => (
              <IconButton
                key={tool}
                icon={tool === "remove" ? "close" : tool}
                label={label(tool)}
                disabled={tool === "up" ? index === 0 : tool === "down" && isLast}
                onClick={() => onTool(tool, index, title)}
              />
            ))}
          </div>
          <textarea
            class="note"
            aria-label={label("note")}
            placeholder={text().notes.title}
            maxLength={LIMITS.noteChars}
            value={note}
            onInput={({ currentTarget }) => editStep(index, { note: currentTarget.value })}
          />
        </>
      ) : (
        <p class="note">{note}</p>
      )}
    </li>
  );
}
