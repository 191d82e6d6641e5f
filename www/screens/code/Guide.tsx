import type { JSX } from "preact";
import { text } from "#messages/code";
import { Prose } from "../../ui/Prose";
import { exerciseText } from "./exercises";
import { OwnProgram } from "./OwnProgram";

interface GuideProps {
  exercise: string;
  onHint?(): void;
}

/** The task, the functions supplied and the hints. */
export function Guide({ exercise, onHint }: GuideProps): JSX.Element {
  const { task, production, supplies, hints } = exerciseText(exercise);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="code-guide scroll" tabIndex={0} aria-label={text().task}>
      <p>
        <Prose text={task} />
      </p>
      <details class="code-production">
        <summary>{text().forProduction}</summary>
        <ul>
          {production.map((rule) => (
            <li key={rule}>
              <Prose text={rule} />
            </li>
          ))}
        </ul>
      </details>
      <h2>{text().supplied}</h2>
      <dl>
        {supplies.map(({ call, effect }) => (
          <div key={call}>
            <dt>{call}</dt>
            <dd>
              <Prose text={effect} />
            </dd>
          </div>
        ))}
      </dl>
      <details>
        <summary>{text().everywhere}</summary>
        <Prose text={text().globals} />
      </details>
      <h2>{text().hints}</h2>
      {hints.map((hint, index) => (
        <details key={index} onToggle={onHint}>
          <summary>{text().hint({ nth: index + 1 })}</summary>
          <Prose text={hint} />
        </details>
      ))}
      <OwnProgram exercise={exercise} />
    </section>
  );
}
