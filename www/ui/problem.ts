// The core's refusals, in words.
import type { Kind, Problem } from "#core";
import { text } from "#messages/problems";
import { either } from "../i18n/format";
import { word } from "../i18n/wording";

function describeKind(kind: Kind): string {
  const { kinds } = text();
  return word(
    {
      ...kinds,
      choice: ({ choices }) => kinds.choice({ choices: choices.join(", ") }),
      faults: ({ sites }) => kinds.faults({ site: sites[0] ?? "", sites: sites.join(", ") }),
    },
    kind,
  );
}

/** Plain text, because it quotes what the user typed. */
export function describeProblem(problem: Problem): string {
  const { problems } = text();
  const limits: Record<string, string> = text().limits;
  return word(
    {
      ...problems,
      unknown: (found) => problems.unknown({ ...found, choices: found.choices.join(", ") }),
      "bad-value": (found) =>
        problems["bad-value"]({ ...found, expected: describeKind(found.expected) }),
      ambiguous: (found) => problems.ambiguous({ ...found, readings: either(found.readings) }),
      overrun: (found) => problems.overrun({ ...found, lower: either(found.lower) }),
      "over-limit": (found) =>
        problems["over-limit"]({
          ...found,
          limit: limits[found.limit] ?? found.limit,
          lower: either(found.lower),
        }),
    },
    problem,
  );
}
