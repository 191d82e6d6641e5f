// Between the address bar and the core: reading a lab's link, and editing it.
import { catalogue, type Lab, type Param, type Problem, resolve } from "#core";
import { problemOf } from "../platform/core/protocol";
import { type Changes, editQuery, route, withChanges } from "../platform/route";
import { type LabPage, type Session, type Settings, SIDES, type SideName } from "./page";

/** Names in a link that are for the page. The core refuses any other that it does not know. */
const PAGE_KEYS = ["lang", "t", "view", "embed", "slide"];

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

/** The question that heads a lab when its link names no preset. */
export function openingQuestion(page: LabPage): string {
  const { presets, title } = page.text();
  return presets[labNamed(page.name).presets[0]?.name ?? ""]?.question ?? title;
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

export function setParam(
  session: Session,
  name: string,
  typed: string,
  side?: SideName,
): Problem | undefined {
  return setParams(session, { [name]: typed }, side);
}

/** Sets parameters on one side or both, unless the core refuses a value. */
export function setParams(
  { page }: Session,
  values: Settings,
  side?: SideName,
): Problem | undefined {
  const changes: Changes = {};
  for (const [name, value] of Object.entries(values)) {
    Object.assign(changes, changesFor(name, String(value), side));
  }
  try {
    const changed = openSession(page, withChanges(route.peek().query, changes));
    for (const name of Object.keys(values)) Object.assign(changes, pushedBy(changed, name));
  } catch (error) {
    const problem = problemOf(error);
    if (problem) return problem;
    throw error;
  }
  editQuery(changes);
  return undefined;
}

function changesFor(name: string, typed: string, side?: SideName): Changes {
  return side
    ? { [`${side}.${name}`]: typed }
    : { [name]: typed, ...without([`a.${name}`, `b.${name}`]) };
}

/** When one end of a range has been moved past the other, it pushes that one along. */
function pushedBy({ lab, link }: Session, moved: string): Changes {
  const low = lab.params.find(({ name, atMost }) => atMost && [name, atMost].includes(moved));
  if (!low?.atMost) return {};
  const [lowName, highName] = [low.name, low.atMost];
  const other = moved === lowName ? highName : lowName;
  const [a, b] = SIDES.map((side) => {
    const { settings } = link[side];
    const crossed = Number(settings[lowName]) > Number(settings[highName]);
    return crossed ? String(settings[moved]) : undefined;
  });
  if (a !== undefined && a === b) return changesFor(other, a);
  return { ...(a && changesFor(other, a, "a")), ...(b && changesFor(other, b, "b")) };
}

export function differs({ link }: Session, name: string): boolean {
  return link.a.settings[name] !== link.b.settings[name];
}
