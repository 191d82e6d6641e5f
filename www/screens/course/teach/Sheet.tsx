// The course's questions on paper: blank for the class, or with the answers for one seed.
import { text } from "#messages/teach";
import { metricLabel } from "../../../lab-kit/param-text";
import "./teach.css";
import type { JSX } from "preact";
import { number } from "../../../i18n/format";
import { SIDES } from "../../../lab-kit/page";
import { useJob } from "../../../platform/core/use-job";
import { href } from "../../../platform/route";
import { Failure } from "../../../ui/Failure";
import { Icon } from "../../../ui/Icon";
import { JobStatus } from "../../../ui/JobStatus";
import { Prose } from "../../../ui/Prose";
import { type Outcome, outcomeOf, QUIZ_RUNS } from "../outcomes";
import { linkedSeed, STEPS } from "../path";
import { isQuiz, type Step } from "../step";

export function Sheet({ kind }: { kind: "worksheet" | "answers" }): JSX.Element {
  const seed = linkedSeed();
  const solved = kind === "answers";
  const job = useJob(solved ? String(seed) : null, (options) =>
    Promise.all(STEPS.map((step) => outcomeOf(step, seed, options))),
  );
  if (job.error !== undefined) return <Failure error={job.error} />;

  return (
    <div class="card sheet" aria-busy={job.busy}>
      <div class="row">
        <h1 class="fill">{`Riprova: ${text()[kind]}`}</h1>
        <a class="button" href={href("teach")}>
          {text().title}
        </a>
        <button
          type="button"
          class="button primary"
          disabled={solved && !job.fresh}
          onClick={() => print()}
        >
          {text().print}
        </button>
      </div>
      {!solved && <p class="blank">{text().name}</p>}
      <p>
        <Prose
          text={solved ? text().computed({ seed, runs: QUIZ_RUNS }) : text().instructions({ seed })}
        />
      </p>
      <JobStatus job={job} />
      <ol>
        {STEPS.map((step, index) => (
          <Question
            key={step.name}
            step={step}
            outcome={job.fresh ? job.value?.[index] : undefined}
          />
        ))}
      </ol>
    </div>
  );
}

function Question({ step, outcome }: { step: Step; outcome: Outcome | undefined }): JSX.Element {
  const { title, question, options } = step.text();
  const figure = (index: number): string =>
    outcome ? number(outcome.values[index] as number, 1) : "______";
  return (
    <li data-step={step.name}>
      <h2>{title}</h2>
      <p>
        <Prose text={question} />
      </p>
      <ul>
        {options.map((option, index) => (
          <li key={option} data-right={outcome?.right.includes(index) || undefined}>
            <span class="tick">{outcome?.right.includes(index) && <Icon name="check" />}</span>
            <span>
              <Prose text={option} />
              {outcome && isQuiz(step) && ` (${figure(index)})`}
              {outcome?.right.includes(index) && <span class="visually-hidden"> ✓</span>}
            </span>
          </li>
        ))}
      </ul>
      {!isQuiz(step) && (
        <p class="soft">
          {`${metricLabel(step.page, step.predict.metric)}: `}
          {SIDES.map((side, index) => `${side.toUpperCase()} ${figure(index)}`).join(", ")}
        </p>
      )}
      {outcome && isQuiz(step) && <p class="soft">{`(${step.text().measured})`}</p>}
    </li>
  );
}
