// Every level, chapter by chapter, with how each has gone.
import type { JSX } from "preact";
import { text } from "#messages/course";
import { href } from "../../platform/route";
import { Icon } from "../../ui/Icon";
import { StandingMark } from "./LevelMarks";
import { CHAPTERS, FURTHER, type Level } from "./levels";
import { atWorkLink, levelLink } from "./path";
import { standingOf } from "./progress";
import { levelWords } from "./words";

const PUZZLE_LABS = ["payments", "queue", "webhook", "checkout"] as const;

export function CourseMap(): JSX.Element {
  return (
    <nav class="map" aria-label={text().map}>
      {CHAPTERS.map(({ name, number, levels }) => (
        <section key={name} class="card">
          <h2>
            <span>{number}</span> {text().chapters[name].title}
          </h2>
          <p class="soft">{text().chapters[name].blurb}</p>
          {levels.map((level) => (
            <LevelLink key={level.name} level={level} />
          ))}
          <a class="map-aside" href={atWorkLink(name)}>
            <Icon name="case" />
            {text().atWork.title}
          </a>
        </section>
      ))}
      <section class="card map-further">
        <h2>{text().further}</h2>
        {FURTHER.map((level) => (
          <LevelLink key={level.name} level={level} />
        ))}
        {PUZZLE_LABS.map((lab) => (
          <a key={lab} class="map-aside" href={href(lab, "view=puzzle")}>
            <Icon name="bolt" />
            {text().puzzles[lab]}
          </a>
        ))}
      </section>
    </nav>
  );
}

export function LevelLink({
  level,
  words,
}: {
  level: Level;
  words?: JSX.Element | undefined;
}): JSX.Element {
  return (
    <a
      class="level-link"
      href={levelLink(level)}
      data-level={level.name}
      data-kind={level.kind}
      data-optional={level.chapter ? undefined : ""}
    >
      <StandingMark level={level} />
      <span>
        <small>
          {level.number} {text().kinds[level.kind]}
        </small>{" "}
        {words ?? levelWords(level).title}
        <span class="visually-hidden">{`: ${text().standings[standingOf(level)]}`}</span>
      </span>
    </a>
  );
}
