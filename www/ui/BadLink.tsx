import type { JSX } from "preact";
import type { Problem } from "#core";
import { text } from "#messages/ui";
import { href } from "../platform/route";
import { describeProblem } from "./problem";

export function unknownValue(name: string, value: string, choices: readonly string[]): Problem {
  return { type: "unknown", name, value: value.slice(0, 60), choices: [...choices] };
}

/** Takes the place of a screen, because running it with other values would mislead. */
export function BadLink({ problem, screen }: { problem: Problem; screen: string }): JSX.Element {
  return (
    <div class="notice" role="alert">
      <h1>{text().badLink}</h1>
      <p>{describeProblem(problem)}</p>
      <a class="button primary" href={href(screen)}>
        {text().startOver}
      </a>
    </div>
  );
}
