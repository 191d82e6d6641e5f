import type { JSX } from "preact";
import { text } from "#messages/course";
import { Icon } from "../../ui/Icon";
import { Prose } from "../../ui/Prose";

interface OptionsProps {
  question: string;
  options: string[];
  chosen: number | undefined;
  /** Absent for as long as the answer is hidden. */
  right: number[] | undefined;
  /** What each option measured, shown with the answer. */
  figures?: string[] | undefined;
  onChoose(index: number): void;
}

export function Options({
  question,
  options,
  chosen,
  right,
  figures,
  onChoose,
}: OptionsProps): JSX.Element {
  return (
    <fieldset class="options">
      <legend>
        <Prose text={question} />
      </legend>
      {options.map((option, index) => {
        const isRight = right?.includes(index);
        const tone = isRight ? "good" : right && index === chosen ? "bad" : undefined;
        return (
          <button
            key={option}
            type="button"
            class="option"
            data-tone={tone}
            data-right={isRight || undefined}
            aria-pressed={index === chosen}
            // Not `disabled`, which would drop the keyboard's focus.
            aria-disabled={right !== undefined}
            onClick={() => right === undefined && onChoose(index)}
          >
            <span class="option-mark">
              {tone ? <Icon name={isRight ? "check" : "close"} /> : index + 1}
            </span>
            <span class="fill">
              <Prose text={option} />
              {isRight && <span class="visually-hidden">{` (${text().rightAnswer})`}</span>}
            </span>
            {right && figures && <b>{figures[index]}</b>}
          </button>
        );
      })}
    </fieldset>
  );
}

export function Verdict({
  chosen,
  right,
}: {
  chosen: number | undefined;
  right: number[];
}): JSX.Element | null {
  if (chosen === undefined) return null;
  return <b>{`${right.includes(chosen) ? text().correct : text().incorrect} `}</b>;
}
