// The Teach screen's first two cards.
import type { JSX } from "preact";
import { text as lessonText } from "#messages/lesson";
import { text } from "#messages/teach";
import { href } from "../../platform/route";
import { presenting, togglePresenting } from "../../ui/presenter";
import { draft, minuteOf } from "./lesson";
import { PLAN_NAMES, plan } from "./plans";
import { resumeLesson, running, startLesson } from "./running";

export function PrepareCard(): JSX.Element {
  return (
    <section class="card stack">
      <h2>{text().prepare}</h2>
      <p>{text().prepareNote}</p>
      <div class="row">
        {PLAN_NAMES.map((name) => (
          <a key={name} class="button" href={href("lesson", `plan=${name}`)}>
            {lessonText().plan({ minutes: minuteOf(plan(name)) })}
          </a>
        ))}
        <a class="button" href={href("lesson")}>
          {lessonText().yours}
        </a>
      </div>
    </section>
  );
}

export function ProjectorCard(): JSX.Element {
  const given = running.value;
  const hasDraft = draft.value.steps.length > 0;
  return (
    <section class="card stack">
      <h2>{text().projector}</h2>
      <p>{text().projectorNote}</p>
      <div class="row">
        {(given || hasDraft) && (
          <button
            type="button"
            class="button primary"
            onClick={given ? resumeLesson : () => startLesson(draft.value)}
          >
            {given ? text().resume({ nth: given.index + 1 }) : text().presentYours}
          </button>
        )}
        {!given && (
          <a
            class={hasDraft ? "button" : "button primary"}
            href={href("course")}
            onClick={() => presenting.value || togglePresenting()}
          >
            {text().present}
          </a>
        )}
      </div>
    </section>
  );
}
