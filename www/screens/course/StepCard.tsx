import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { text } from "#messages/course";
import { href, navigate, route } from "../../platform/route";
import { Icon } from "../../ui/Icon";
import { FINISH, STEPS, stepLink } from "./path";
import type { Flavour, Step } from "./step";

const FLAVOUR_TONES = { goal: "request", mistake: "bad", beyond: "fault", question: "muted" };

function neighbourLink(step: Step, direction: 1 | -1): string {
  const neighbour = STEPS[STEPS.indexOf(step) + direction];
  return neighbour || direction > 0 ? stepLink(neighbour?.name ?? FINISH) : href("");
}

export function turnPage(step: Step, direction: 1 | -1): void {
  navigate(neighbourLink(step, direction));
}

function FlavourBadge({ flavour }: { flavour: Flavour | undefined }): JSX.Element | null {
  if (!flavour) return null;
  return (
    <span class="badge" data-tone={FLAVOUR_TONES[flavour]}>
      {text().flavours[flavour]}
    </span>
  );
}

interface StepCardProps {
  step: Step;
  /** Which of predict, observe and explain the learner is at. */
  phase?: number;
  done: boolean;
  children: ComponentChildren;
}

/** A step's words, between its title and the way on. */
export function StepCard({ step, phase, done, children }: StepCardProps): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    // The link that led here is gone, so the keyboard needs a new place.
    if (route.peek().visit > 0) heading.current?.focus();
  }, []);
  return (
    <div class="card stack step-card">
      <div class="step-words scroll">
        <FlavourBadge flavour={step.flavour} />
        <h1 ref={heading} tabIndex={-1}>
          {step.text().title}
        </h1>
        {children}
      </div>
      {phase !== undefined && (
        <ol class="phases">
          {text().phases.map((name, index) => (
            <li key={name} aria-current={index === phase ? "step" : undefined}>
              {name}
            </li>
          ))}
        </ol>
      )}
      <div class="row step-turn">
        <a class="button" href={neighbourLink(step, -1)}>
          <Icon name="back" />
          {text().back}
        </a>
        <a class={done ? "button primary" : "button"} href={neighbourLink(step, 1)} rel="next">
          {done ? text().next : text().skip}
          <Icon name="next" />
        </a>
      </div>
    </div>
  );
}
