// What a step's link opens: its title, and the slides that the clicker goes through.
import { text as courseText } from "#messages/course";
import { readLabLink } from "../../lab-kit/LabScreen";
import { LAB_PAGES } from "../../labs";
import { type Link, readLink, writeLink } from "../../platform/link";
import { keyword, screenTitle, withChanges } from "../../platform/route";
import { CHAPTERS, LEVELS, type Level, levelNamed } from "../course/levels";
import { FINISH } from "../course/path";
import { levelWords } from "../course/words";
import { roomTitle } from "../room/acts";
import { type Lesson, LIMITS, type Refusal } from "./lesson";
import { questionAt } from "./question";

/** These prepare or give a lesson, so they cannot be part of one. */
const OWN_SCREENS = ["lesson", "ask", "notes"];

/** A step is kept as it was written, so no part of it is taken for punctuation. */
export function linkOf(hash: string): Link {
  return readLink(hash, () => true);
}

export function labOf({ screen }: Link) {
  return LAB_PAGES.find(({ name }) => name === screen);
}

export function levelOf({ screen, query }: Link): Level | undefined {
  if (screen !== "course") return undefined;
  return levelNamed(keyword(query, "step") ?? LEVELS[0]?.name ?? "");
}

/** None for a link that would be refused. */
export function stepTitle(hash: string): string | undefined {
  const link = linkOf(hash);
  const { screen, query } = link;
  const title = hash.startsWith("#/") && !OWN_SCREENS.includes(screen) && screenTitle(link);
  if (!title) return undefined;

  const page = labOf(link);
  if (page) {
    const opened = readLabLink(page, query);
    if ("problem" in opened) return undefined;
    const { session, view } = opened;
    const preset = view.standalone ? undefined : page.text().presets[session.link.preset]?.name;
    return [title, preset, query.has("view") && view.label()].filter(Boolean).join(" · ");
  }
  if (screen === "question") return questionAt(link)?.wording;
  if (screen === "room") return roomTitle(keyword(query, "act"));
  if (screen === "at-work") {
    const name = keyword(query, "chapter") ?? CHAPTERS[0]?.name;
    const chapter = CHAPTERS.find((known) => known.name === name);
    return chapter && `${title} · ${courseText().chapters[chapter.name].title}`;
  }
  if (screen !== "course") return screen ? title : courseText().headline;
  if (keyword(query, "step") === FINISH) return courseText().recap.title;

  const level = levelOf(link);
  if (!level) return undefined;
  const named = `${level.number} ${levelWords(level).title}`;
  if (!query.has("round")) return named;
  const nth = level.rounds.findIndex(({ name }) => name === keyword(query, "round")) + 1;
  if (nth === 0) return undefined;
  return `${named} · ${courseText().roundOf({ nth, total: level.rounds.length })}`;
}

/** A link as a step keeps it, if it opens. A run then starts from its beginning. */
export function asStep({ screen, query }: Link): string | undefined {
  const kept = withChanges(query, { lang: null, embed: null, slide: null, t: null });
  const hash = writeLink({ screen, query: kept });
  return hash.length <= LIMITS.stepLinkChars && stepTitle(hash) ? hash : undefined;
}

/** Refuses a lesson from outside if one of its links would not open. */
export function checked(lesson: Lesson | Refusal): Lesson | Refusal {
  if ("type" in lesson) return lesson;
  const bad = lesson.steps.findIndex(({ link }) => !stepTitle(link));
  return bad < 0 ? lesson : { type: "step", number: bad + 1 };
}
