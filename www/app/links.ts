// What every screen's link may hold, and the check of a link against what its screen declares.
import type { Problem } from "#core";
import { asLanguage, LANGUAGES } from "../i18n/language";
import type { Link } from "../platform/link";
import type { LinkRules } from "../platform/route";
import { readSeed } from "../screens/course/path";
import { unknownValue } from "../ui/BadLink";
import { SCREENS, screenNamed } from "./screens";

/** The names that any screen accepts, each with the check of its value. */
const COMMON: Record<string, (value: string) => Problem | undefined> = {
  seed(value) {
    const seed = readSeed(value);
    return typeof seed === "number" ? undefined : seed;
  },
  lang: (value) => (asLanguage(value) ? undefined : unknownValue("lang", value, LANGUAGES)),
  embed: () => undefined,
  // The place in a lesson. It means nothing in a tab that is giving none.
  slide: () => undefined,
};

export const LINK_RULES: LinkRules = {
  isText: (screen, name) => screenNamed(screen)?.isText?.(name) ?? false,
  mayCarry: (name, value) => COMMON[name]?.(value) === undefined,
  titleOf: (link) => (linkProblem(link) ? undefined : screenNamed(link.screen)?.title()),
};

/** The screen judges the values of its own names. */
export function linkProblem({ screen: name, query }: Link): Problem | undefined {
  const screen = screenNamed(name);
  if (!screen) return unknownValue("lab", name, SCREENS.map((known) => known.name).filter(Boolean));

  const names = [...(screen.reads?.() ?? []), ...Object.keys(COMMON)];
  for (const [name, value] of query) {
    if (!names.includes(name)) {
      // Listing each parameter again for either side would treble the list.
      const listed = names.filter((known) => !/^[ab]\./.test(known));
      return unknownValue("parameter", name, listed);
    }
    if (value !== query.get(name)) return { type: "repeated", name };
    const problem = COMMON[name]?.(value);
    if (problem) return problem;
  }
  return undefined;
}
