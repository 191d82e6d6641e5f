import { text } from "#messages/course";
import "./course.css";
import "./home.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { href, navigate } from "../../platform/route";
import { Icon } from "../../ui/Icon";
import { useClicker } from "../../ui/presenter";
import { GlossaryButton } from "./Glossary";
import { Hero } from "./Hero";
import { CHAPTERS, FINISH, isDone, progress, STEPS, stepLink } from "./path";

export function Home(): JSX.Element {
  const [erased, setErased] = useState<Record<string, boolean>>();
  const started = STEPS.some(isDone);
  const onward = stepLink(STEPS.find((step) => !isDone(step))?.name ?? FINISH);
  useClicker((direction) => direction > 0 && navigate(onward));
  const toggleProgress = (): void => {
    const kept = progress.value;
    progress.value = started ? {} : (erased ?? {});
    setErased(started ? kept : undefined);
  };

  return (
    <div class="home">
      <div class="pitch">
        <h1>{text().headline}</h1>
        <p>{text().pitch}</p>
        <div class="row">
          <a class="button primary" href={onward}>
            {started ? text().resume : text().start}
            <Icon name="next" />
          </a>
          <a class="button" href={href("payments")}>
            {text().freePlay}
          </a>
        </div>
      </div>
      <Hero />
      <nav class="chapters" aria-label={text().chapters}>
        {CHAPTERS.map(({ text: words, steps }, index) => (
          <a
            key={index}
            class="card chapter"
            href={stepLink((steps.find((step) => !isDone(step)) ?? steps[0])?.name ?? FINISH)}
          >
            <span class="chapter-number">{index + 1}</span>
            <h2>{words().title}</h2>
            <span class="chapter-count soft">
              {text().stepsDone({ done: steps.filter(isDone).length, total: steps.length })}
            </span>
            <span class="soft">{words().blurb}</span>
          </a>
        ))}
      </nav>
      <div class="row home-foot">
        <a class="button" href={href("teach")}>
          {text().forInstructors}
        </a>
        <GlossaryButton />
        {(started || erased) && (
          <button type="button" class="button" onClick={toggleProgress}>
            {started ? text().resetProgress : text().undoReset}
          </button>
        )}
        <span class="soft">{text().privacy}</span>
      </div>
    </div>
  );
}
