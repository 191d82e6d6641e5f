import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Problem } from "#core";
import { text } from "#messages/ui";
import { href, route, withChanges } from "../platform/route";
import { ParamLabels } from "./param-labels";

/** A refusal quotes no more of a name or a value than this. */
export const QUOTED_CHARS_MAX = 60;

const comparable = (typed: string): string => typed.trim().toLowerCase().slice(0, QUOTED_CHARS_MAX);

/** The names in the link that a refusal is about. */
function blamed(problem: Problem, query: URLSearchParams): string[] {
  const where = (test: (name: string, value: string) => boolean): string[] => [
    ...new Set([...query].filter(([name, value]) => test(name, value)).map(([name]) => name)),
  ];
  const named = (...names: string[]): string[] =>
    where((name) => names.includes(name) || names.includes(name.replace(/^[ab]\./, "")));

  switch (problem.type) {
    case "repeated":
      return where((name) => name === problem.name);
    case "illegal-move":
      return named("moves");
    case "out-of-order":
      return named(problem.low, problem.high);
    case "over-limit":
    case "overrun":
      return named(...problem.lower);
    case "unknown":
    case "bad-value":
    case "ambiguous": {
      const quoted = comparable(problem.value);
      if (problem.name === "parameter") return where((name) => comparable(name) === quoted);
      const holding = where((_, value) =>
        [value, ...value.split(",")].map(comparable).includes(quoted),
      );
      const exact = named(problem.name).filter((name) => holding.includes(name));
      // A tab may hand a value on under another name, as a sweep does with `from`.
      return [exact, holding, named(problem.name)].find((names) => names.length > 0) ?? [];
    }
    default:
      return [];
  }
}

interface OpenWithoutProps {
  problem: Problem;
  /** Calls each value by its name in the link, not by its control's label. */
  inLink?: boolean;
}

/** Offers the present link without the value that was refused. */
export function OpenWithout({ problem, inLink }: OpenWithoutProps): JSX.Element {
  const { screen, query } = route.value;
  const labelOf = useContext(ParamLabels);
  return (
    <>
      {blamed(problem, query).map((name) => (
        <a
          key={name}
          class="button primary"
          href={href(screen, withChanges(query, { [name]: null }))}
        >
          {text().openWithout({
            name: (!inLink && labelOf(name)) || name.slice(0, QUOTED_CHARS_MAX),
          })}
        </a>
      ))}
    </>
  );
}
