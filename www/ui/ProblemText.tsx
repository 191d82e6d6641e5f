// The core's refusals, in words.
import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Kind, Problem } from "#core";
import { text } from "#messages/problems";
import { either } from "../i18n/format";
import { word } from "../i18n/wording";
import { ParamLabels } from "./param-labels";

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

interface ProblemTextProps {
  problem: Problem;
  /** The reader has a link to mend, so a setting's name follows its label. */
  inLink?: boolean;
}

/** Plain text, because it quotes what the user typed. */
export function ProblemText({ problem, inLink }: ProblemTextProps): JSX.Element {
  const labelOf = useContext(ParamLabels);
  const { problems, setting, settingInLink } = text();
  const limits: Record<string, string> = text().limits;
  const called = (name: string): string => {
    const label = labelOf(name);
    if (!label) return name;
    return inLink ? settingInLink({ label, name }) : setting({ label });
  };
  const sentence = word(
    {
      ...problems,
      unknown: (found) => problems.unknown({ ...found, choices: found.choices.join(", ") }),
      "bad-value": ({ name, value, expected }) =>
        problems["bad-value"]({ name: called(name), value, expected: describeKind(expected) }),
      ambiguous: ({ name, value, readings }) =>
        problems.ambiguous({ name: called(name), value, readings: either(readings) }),
      "out-of-order": ({ low, high }) =>
        problems["out-of-order"]({ low: called(low), high: called(high) }),
      overrun: ({ max, lower }) => problems.overrun({ max, lower: either(lower.map(called)) }),
      "over-limit": (found) =>
        problems["over-limit"]({
          ...found,
          limit: limits[found.limit] ?? found.limit,
          lower: either(found.lower.map(called)),
        }),
    },
    problem,
  );
  return <>{sentence}</>;
}
