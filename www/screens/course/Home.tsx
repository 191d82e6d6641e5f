import "./home.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { text } from "#messages/course";
import { text as homeworkText } from "#messages/homework";
import { href } from "../../platform/route";
import { Icon } from "../../ui/Icon";
import { moveOn, useClicker } from "../../ui/presenter";
import { CourseMap } from "./CourseMap";
import { GlossaryButton } from "./Glossary";
import { Hero } from "./Hero";
import { LEVELS, type Level, MAIN_PATH } from "./levels";
import { finishLink, levelLink } from "./path";
import { isDone, isRoundDone, NO_PROGRESS, type Progress, progress, standingOf } from "./progress";

/** The first level left after the furthest one reached, so that a skipped one does not hold anyone back. */
function onwardLink(): string {
  const reached = MAIN_PATH.findLastIndex((level) => standingOf(level) !== "new");
  const level: Level | undefined = MAIN_PATH.slice(Math.max(reached, 0)).find(
    (one) => !isDone(one),
  );
  if (!level) return finishLink();
  return levelLink(
    level,
    level.rounds.find((round) => !isRoundDone(level, round)),
  );
}

export function Home(): JSX.Element {
  const [erased, setErased] = useState<Progress>();
  const started = LEVELS.some((level) => standingOf(level) !== "new");
  useClicker((direction) =>
    moveOn(direction, direction > 0 ? levelLink(MAIN_PATH[0] as Level) : undefined),
  );
  const toggleProgress = (): void => {
    const kept = progress.value;
    progress.value = started ? NO_PROGRESS : (erased ?? NO_PROGRESS);
    setErased(started ? kept : undefined);
  };

  return (
    <div class="home">
      <div class="pitch">
        <h1>{text().headline}</h1>
        <p>{text().pitch}</p>
        <div class="row">
          <a class="button primary" href={onwardLink()}>
            {started ? text().resume : text().start}
            <Icon name="next" />
          </a>
          <a class="button" href={href("labs")}>
            {text().freePlay}
          </a>
        </div>
      </div>
      <Hero />
      <CourseMap />
      <div class="row home-foot">
        <a class="button" href={finishLink()}>
          {text().recap.title}
        </a>
        <a class="button" href={href("checklist")}>
          {text().checklist}
        </a>
        <a class="button" href={href("hand-in")}>
          {homeworkText().handIn.title}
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
