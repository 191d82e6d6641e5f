// An instructor's question on a lab run. It is all in its link, `#/question?…`, but for the answer.
//
// For whoever puts it to a vote: `questionAt(link)` gives its `wording`, its `options` and a promise
// of its `answer()`. The screen is unrevealed until its link has `moves`: an option's name, or `watch`.
import type { Problem } from "#core";
import { text } from "#messages/lesson";
import { readLabLink } from "../../lab-kit/LabScreen";
import { type Session, SIDES, type SideName } from "../../lab-kit/page";
import { metricLabel, paramText, valueText } from "../../lab-kit/param-text";
import { type Picture, pictureOf } from "../../lab-kit/SideBySide";
import { openSession, paramNamed } from "../../lab-kit/session";
import { LAB_PAGES } from "../../labs";
import { type CallOptions, callCore } from "../../platform/core/pool";
import { problemOf } from "../../platform/core/protocol";
import { type Link, readLink } from "../../platform/link";
import { keyword, withChanges } from "../../platform/route";
import { unknownValue } from "../../ui/BadLink";
import type { Rules } from "../course/levels";
import { rulesQuery, WATCH } from "../course/referee";

export const QUESTION_NAMES = ["ask", "run", "figure", "side", "limits", "goal", "vary", "values"];
export const WORDING_CHARS_MAX = 200;
export const OPTIONS_MAX = 4;

/** Wording and labels are plain text, never `Prose`. Labels are in the reader's language. */
export interface Question {
  wording: string;
  options: { name: string; label: string }[];
  /** The names of the right options. Only a goal can have several, or none. */
  answer(options?: CallOptions): Promise<string[]>;
}

export interface LabRun {
  session: Session;
  picture: Picture;
}

export interface LabQuestion extends Question, LabRun {
  figure: string;
  /** What the core checks, whatever the wording says. */
  task: string;
  /** For a goal: the run with one option on each side. */
  comparing?(a: string, b: string): Session;
}

export function questionAt({ screen, query }: Link): Question | undefined {
  const question = screen === "question" ? readQuestion(query) : undefined;
  return question && "wording" in question ? question : undefined;
}

/** `run` is a lab's link. Without a seed of its own it takes the class's. */
export function readRun(query: URLSearchParams): LabRun | Problem {
  const link = readLink(query.get("run") ?? "", () => true);
  const pages = LAB_PAGES.filter(({ tabs }) => tabs.some(pictureOf));
  const page = pages.find(({ name }) => name === link.screen);
  if (!page) return unknownValue("lab", link.screen, names(pages));
  const seed = link.query.get("seed") ?? query.get("seed");
  const opened = readLabLink(page, withChanges(link.query, { seed }));
  if ("problem" in opened) return opened.problem;
  const picture = pictureOf(opened.view);
  if (picture) return { session: opened.session, picture };
  return unknownValue("view", opened.view.name, names(page.tabs.filter(pictureOf)));
}

export function readQuestion(query: URLSearchParams): LabQuestion | Problem {
  const run = readRun(query);
  if ("type" in run) return run;
  const { metrics } = run.session.lab;
  const figure = metrics.find((name) => name.toLowerCase() === keyword(query, "figure"));
  if (!figure) return unknownValue("figure", query.get("figure") ?? "", metrics);
  const side = SIDES.find((name) => name === (keyword(query, "side") ?? "a"));
  if (!side) return unknownValue("side", query.get("side") ?? "", SIDES);
  const ask = query.get("ask")?.trim() ?? "";
  if (ask.length > WORDING_CHARS_MAX) {
    const expected = { type: "text", bytesMax: WORDING_CHARS_MAX } as const;
    return { type: "bad-value", name: "ask", value: ask.slice(0, 60), expected };
  }

  const read = query.has("goal") ? goal : query.has("limits") ? estimate : comparison;
  const label = metricLabel(run.session.page, figure);
  try {
    const asked = read({ session: run.session, figure, label, side }, query);
    return "type" in asked ? asked : { ...run, ...asked, figure, wording: ask || asked.task };
  } catch (error) {
    const problem = problemOf(error);
    if (problem) return problem;
    throw error;
  }
}

interface Subject {
  session: Session;
  figure: string;
  label: string;
  side: SideName;
}

type Asked = Pick<LabQuestion, "task" | "options" | "answer" | "comparing">;

const names = (all: { name: string }[]): string[] => all.map(({ name }) => name);
const listed = (query: URLSearchParams, name: string): string[] =>
  keyword(query, name)?.split(/\s+/).filter(Boolean) ?? [];

function referee({ session, side }: Subject, rules: Rules, move: string, options?: CallOptions) {
  const { lab, link } = session;
  const settings = (name: SideName): string =>
    String(withChanges(link[name].query, { v: null, seed: null }));
  const sides =
    rules.against === undefined
      ? { settings: settings(side) }
      : { settings: settings("a"), against: settings("b") };
  const query = rulesQuery({ ...rules, ...sides, lab: lab.name });
  return callCore("play", [query, move, link.seed], options ?? new AbortController());
}

function prediction(subject: Subject, rules: Rules): Asked["answer"] {
  return async (options) => {
    const { outcome } = await referee(subject, { ...rules, game: "predict" }, WATCH, options);
    return outcome === null ? [] : [outcome];
  };
}

/** On which side is the figure higher? */
function comparison(subject: Subject): Asked {
  const { figure, label } = subject;
  const other = `b${figure.charAt(0).toUpperCase()}${figure.slice(1)}`;
  const outcomes = { a: `${figure}>${other}`, same: `${figure}=${other}`, b: `${figure}<${other}` };
  return {
    task: text().tasks.comparison({ label }),
    options: Object.keys(outcomes).map((name) => ({ name, label: text().higher({ side: name }) })),
    answer: prediction(subject, { against: "", outcomes }),
  };
}

/** Between which limits does one side's count end? Each limit is the start of a range. */
function estimate(subject: Subject, query: URLSearchParams): Asked | Problem {
  const { figure, label, side } = subject;
  const limits = listed(query, "limits").map(Number);
  const rises = limits.every((at, index) => Number.isInteger(at) && at > (limits[index - 1] ?? 0));
  if (!rises || limits.length === 0 || limits.length >= OPTIONS_MAX)
    return unknownValue("limits", query.get("limits") ?? "", ["1", "10 20 30", "…"]);

  const ranges = [0, ...limits].map((from, index) => {
    const next = limits[index];
    const shape = next === undefined ? "open" : next === from + 1 ? "exact" : "closed";
    return {
      name: `from-${from}`,
      label: text().range({ shape, from, to: (next ?? 0) - 1 }),
      condition: next === undefined ? `${figure}>=${from}` : `${figure}<${next}`,
    };
  });
  const outcomes = Object.fromEntries(ranges.map(({ name, condition }) => [name, condition]));
  return {
    task: text().tasks.estimate({ label, side: side.toUpperCase() }),
    options: ranges.map(({ name, label }) => ({ name, label })),
    answer: prediction(subject, { outcomes }),
  };
}

/** Which values of a setting bring one side's figure to the goal? */
function goal(subject: Subject, query: URLSearchParams): Asked | Problem {
  const { session, figure, label, side } = subject;
  const { lab, page, link } = session;
  const [, bound, target] = /^(min|max) +(\d{1,15})$/.exec(keyword(query, "goal") ?? "") ?? [];
  if (!bound) return unknownValue("goal", query.get("goal") ?? "", ["min 100", "max 0", "…"]);
  const vary = keyword(query, "vary") ?? "";
  if (!variable(session).includes(vary)) return unknownValue("vary", vary, variable(session));

  const comparing = (a: string, b: string): Session =>
    openSession(
      page,
      withChanges(link[side].query, { [vary]: null, [`a.${vary}`]: a, [`b.${vary}`]: b }),
    );
  const typed = listed(query, "values");
  const values = [...new Set(typed.map((one) => comparing(one, one).link.a.settings[vary] ?? ""))];
  if (values.length < 2 || values.length > OPTIONS_MAX)
    return unknownValue("values", query.get("values") ?? "", ["1 2", "1 2 3 4", "…"]);

  const moves = values.map(String);
  const rules = {
    game: "controls",
    controls: { [vary]: moves },
    goal: `${figure}${bound === "min" ? ">=" : "<="}${target}`,
  };
  const setting = paramText(page, vary).label;
  return {
    task: text().tasks.goal({ label, setting, bound, target: Number(target) }),
    options: values.map((value) => ({
      name: String(value),
      label: valueText(page, paramNamed(lab, vary), value),
    })),
    async answer(options) {
      const turns = await Promise.all(moves.map((move) => referee(subject, rules, move, options)));
      return moves.filter((_, index) => turns[index]?.met);
    },
    comparing,
  };
}

/** The settings whose values can be a goal's options. */
export function variable({ lab }: Session): string[] {
  return names(lab.params.filter(({ kind }) => kind.type === "choice" || kind.type === "number"));
}
