import { text } from "#messages/course";
import "./course.css";
import type { JSX } from "preact";
import { href, keyword, route } from "../../platform/route";
import { BadLink, unknownValue } from "../../ui/BadLink";
import { Icon } from "../../ui/Icon";
import { ExperimentStep } from "./ExperimentStep";
import { GlossaryButton } from "./Glossary";
import { CHAPTERS, FINISH, isDone, linkedSeed, progress, STEPS, stepLink } from "./path";
import { QuizStep } from "./QuizStep";
import { isQuiz, type Step } from "./step";

export function CourseScreen(): JSX.Element {
  const name = keyword(route.value.query, "step") ?? STEPS[0]?.name ?? FINISH;
  const step = STEPS.find((known) => known.name === name);
  const seed = linkedSeed();
  if (name === FINISH) return <Finish />;
  if (!step)
    return (
      <BadLink
        problem={unknownValue(
          "step",
          name,
          STEPS.map((known) => known.name),
        )}
        screen="course"
      />
    );

  const key = `${name} ${seed}`;
  return (
    <>
      <Trail current={step} />
      {isQuiz(step) ? (
        <QuizStep key={key} step={step} seed={seed} />
      ) : (
        <ExperimentStep key={key} step={step} seed={seed} />
      )}
    </>
  );
}

/** The chapters, with the present one opened out into its steps. */
function Trail({ current }: { current: Step }): JSX.Element {
  return (
    <nav class="row trail" aria-label={text().chapters}>
      {CHAPTERS.map(({ text: words, steps }, index) =>
        steps.includes(current) ? (
          <div key={index} class="row trail-open">
            <b>{`${index + 1}. ${words().title}`}</b>
            {steps.map((step, place) => (
              <a
                key={step.name}
                class="trail-step"
                href={stepLink(step.name)}
                title={step.text().title}
                aria-label={`${place + 1}. ${step.text().title}${isDone(step) ? ` (${text().done})` : ""}`}
                aria-current={step === current ? "step" : undefined}
              >
                {isDone(step) ? <Icon name="check" /> : place + 1}
              </a>
            ))}
          </div>
        ) : (
          <a key={index} class="trail-chapter" href={stepLink(steps[0]?.name ?? FINISH)}>
            {`${index + 1}. ${words().title}`}
          </a>
        ),
      )}
      <GlossaryButton />
    </nav>
  );
}

const ONWARD = [
  ["code", "code", ""],
  ["puzzle", "payments", "view=puzzle"],
  ["live", "live", ""],
] as const;

function Finish(): JSX.Element {
  const done = STEPS.filter(isDone);
  const missed = STEPS.find((step) => !isDone(step));
  const right = done.filter(({ name }) => progress.value[name]).length;
  return (
    <div class="card finish">
      <h1>{missed ? text().finishPartly : text().finishTitle}</h1>
      <p data-done={done.length} data-right={right}>
        {text().score({ done: done.length, total: STEPS.length, right })}{" "}
        {missed && <a href={stepLink(missed.name)}>{text().resume}</a>}
      </p>
      <div class="chapters">
        {ONWARD.map(([name, screen, query]) => (
          <a key={name} class="card chapter" href={href(screen, query)}>
            <h2>{text().onward[name].title}</h2>
            <span class="soft">{text().onward[name].blurb}</span>
          </a>
        ))}
      </div>
    </div>
  );
}
