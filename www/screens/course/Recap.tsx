// The end of the course: which ideas are mastered, and which to revisit.
import "./home.css";
import "./pages.css";
import type { JSX } from "preact";
import { text } from "#messages/course";
import { href } from "../../platform/route";
import { Prose } from "../../ui/Prose";
import { moveOn, useClicker } from "../../ui/presenter";
import { LevelLink } from "./CourseMap";
import { CHAPTERS, LEVELS, type Level, MAIN_PATH } from "./levels";
import { atWorkLink } from "./path";
import { isDone, type Standing, standingOf, wrongTries } from "./progress";
import { levelWords } from "./words";

const GROUPS = {
  revisit: ["missed", "helped", "by-trial", "started"],
  mastered: ["unaided"],
  left: ["new"],
} satisfies Record<string, Standing[]>;

const ONWARD = ["checklist", "labs", "live"] as const;

export function Recap(): JSX.Element {
  useClicker((direction) =>
    moveOn(direction, direction < 0 ? atWorkLink(CHAPTERS.at(-1)?.name ?? "paying") : undefined),
  );
  const done = MAIN_PATH.filter(isDone).length;
  const unaided = MAIN_PATH.filter((level) => standingOf(level) === "unaided").length;
  const isFinished = MAIN_PATH.every((level) => isDone(level) || level.kind === "write");
  const levelsOf = (standings: Standing[]): Level[] =>
    LEVELS.filter(
      (level) =>
        standings.includes(standingOf(level)) && (level.chapter || standingOf(level) !== "new"),
    );

  return (
    <div class="reading recap">
      <h1>{isFinished ? text().recap.finished : text().recap.title}</h1>
      <p data-done={done} data-unaided={unaided}>
        {text().recap.score({ done, total: MAIN_PATH.length, unaided })}
      </p>
      <div class="onward">
        {ONWARD.map((screen) => (
          <a key={screen} class="card" href={href(screen)}>
            <h2>{text().recap.onward[screen].title}</h2>
            <span class="soft">{text().recap.onward[screen].blurb}</span>
          </a>
        ))}
      </div>
      {Object.entries(GROUPS).map(([group, standings]) => {
        const levels = levelsOf(standings);
        return (
          levels.length > 0 && (
            <section key={group} class="card ideas" data-ideas={group}>
              <h2>{text().recap.groups[group as keyof typeof GROUPS]}</h2>
              {levels.map((level) => (
                <LevelLink
                  key={level.name}
                  level={level}
                  words={
                    group === "left" ? undefined : (
                      <Idea level={level} explains={group === "revisit" || wrongTries(level) > 0} />
                    )
                  }
                />
              ))}
            </section>
          )
        );
      })}
    </div>
  );
}

function Idea({ level, explains }: { level: Level; explains: boolean }): JSX.Element {
  const why = { standing: text().standings[standingOf(level)], count: wrongTries(level) };
  return (
    <>
      <Prose text={levelWords(level).idea} />
      {explains && <small>{text().recap.why(why)}</small>}
    </>
  );
}
