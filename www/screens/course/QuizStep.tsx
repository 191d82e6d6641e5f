import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { text } from "#messages/course";
import { number } from "../../i18n/format";
import { useJob } from "../../platform/core/use-job";
import { Failure } from "../../ui/Failure";
import { Prose } from "../../ui/Prose";
import { presenting, useClicker } from "../../ui/presenter";
import { Options, Verdict } from "./Options";
import { outcomeOf } from "./outcomes";
import { markDone } from "./path";
import { StepCard, turnPage } from "./StepCard";
import type { Quiz } from "./step";

export function QuizStep({ step, seed }: { step: Quiz; seed: number }): JSX.Element {
  const job = useJob(`${step.name} ${seed}`, (options) => outcomeOf(step, seed, options));
  const [chosen, setChosen] = useState<number>();
  const [shown, setShown] = useState(false);
  const outcome = shown ? job.value : undefined;
  useLayoutEffect(() => {
    if (outcome) markDone(step, outcome.right.includes(chosen ?? -1));
  }, [outcome]);
  useClicker((direction) =>
    shown === direction > 0 ? turnPage(step, direction) : setShown(!shown),
  );
  if (job.error !== undefined) return <Failure error={job.error} />;

  const words = step.text();
  const choose = (index: number): void => {
    setChosen(index);
    setShown(!presenting.value);
  };
  return (
    <div class="quiz" aria-busy={job.busy} data-revealed={outcome !== undefined}>
      <StepCard step={step} done={outcome !== undefined}>
        <Options
          question={words.question}
          options={words.options}
          chosen={chosen}
          right={outcome?.right}
          figures={outcome?.values.map((value) => number(value, 1))}
          onChoose={choose}
        />
        {outcome && <p class="soft">{text().measured({ what: words.measured })}</p>}
        {presenting.value && !shown && (
          <button type="button" class="button primary" onClick={() => setShown(true)}>
            {text().reveal}
          </button>
        )}
        <p class="explanation" role="status">
          {outcome && (
            <>
              <Verdict chosen={chosen} right={outcome.right} />
              <Prose text={words.why} />
            </>
          )}
        </p>
      </StepCard>
    </div>
  );
}
