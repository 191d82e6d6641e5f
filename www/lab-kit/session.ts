// Between the address bar and the core: reading a lab's link, and editing it.
import { catalogue, type Lab, type Param, type Problem, resolve } from "#core";
import { problemOf } from "../platform/core/protocol";
import { type Changes, editQuery, route, withChanges } from "../platform/route";
import type { LabPage, Session, SideName } from "./page";

/** Names in a link that are for the page. The core refuses any other that it does not know. */
const PAGE_KEYS = ["lang", "t", "view", "embed"];

let labs: Lab[] | undefined;

function labNamed(name: string): Lab {
  labs ??= catalogue();
  return labs.find((lab) => lab.name === name) as Lab;
}

/** The parameter that a name in a link sets, on one side or both. */
export function linkedParam(page: LabPage, name: string): Param | undefined {
  return paramNamed(labNamed(page.name), name.replace(/^[ab]\./, ""));
}

/** Every name that a link to this lab may have, beyond those that any screen takes. */
export function linkNames(page: LabPage): string[] {
  const params = labNamed(page.name).params.flatMap(({ name }) => [name, `a.${name}`, `b.${name}`]);
  return [...new Set([...params, "preset", "view", "t", ...tabKeys(page), "v"])];
}

export function paramNamed(lab: Lab, name: string): Param {
  return lab.params.find((param) => param.name === name) as Param;
}

export function without(names: string[]): Changes {
  return Object.fromEntries(names.map((name) => [name, null]));
}

export function tabKeys(page: LabPage): string[] {
  return page.tabs.flatMap((view) => view.keys ?? []);
}

/** Throws the core's refusal if the query is bad. */
export function openSession(
  page: LabPage,
  query: URLSearchParams | string,
  small = false,
): Session {
  const settings = withChanges(query, without([...PAGE_KEYS, ...tabKeys(page)]));
  return {
    lab: labNamed(page.name),
    page,
    small,
    link: resolve(page.name, String(settings), small),
  };
}

/** Sets a parameter on one side or both, unless the core refuses the text. */
export function setParam(
  { page }: Session,
  name: string,
  typed: string,
  side?: SideName,
): Problem | undefined {
  const changes: Changes = side
    ? { [`${side}.${name}`]: typed }
    : { [name]: typed, ...without([`a.${name}`, `b.${name}`]) };
  try {
    openSession(page, withChanges(route.peek().query, changes));
  } catch (error) {
    const problem = problemOf(error);
    if (problem) return problem;
    throw error;
  }
  editQuery(changes);
  return undefined;
}

export function differs({ link }: Session, name: string): boolean {
  return link.a.settings[name] !== link.b.settings[name];
}
