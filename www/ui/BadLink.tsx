import type { JSX } from "preact";
import type { Problem } from "#core";
import { text } from "#messages/ui";
import { href } from "../platform/route";
import { OpenWithout, QUOTED_CHARS_MAX } from "./OpenWithout";
import { ProblemText } from "./ProblemText";

export function unknownValue(name: string, value: string, choices: readonly string[]): Problem {
  return { type: "unknown", name, value: value.slice(0, QUOTED_CHARS_MAX), choices: [...choices] };
}

/** Takes the place of a screen, because running it with other values would mislead. */
export function BadLink({ problem, screen }: { problem: Problem; screen: string }): JSX.Element {
  return (
    <div class="notice" role="alert">
      <h1>{text().badLink}</h1>
      <p>
        <ProblemText problem={problem} inLink />
      </p>
      <div class="row">
        <OpenWithout problem={problem} inLink />
        <a class="button" href={href(screen)}>
          {text().startOver}
        </a>
      </div>
    </div>
  );
}
