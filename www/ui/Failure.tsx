import type { JSX } from "preact";
import { text } from "#messages/ui";
import { problemOf } from "../platform/core/protocol";
import { OpenWithout } from "./OpenWithout";
import { ProblemText } from "./ProblemText";
import { Prose } from "./Prose";

/** Says why there is no result: the core refused the settings, or failed while running. */
export function Failure({ error }: { error: unknown }): JSX.Element {
  const problem = problemOf(error);
  return (
    <div class="notice" role="alert">
      <h2>{problem ? text().refused : text().failed}</h2>
      <p>{problem ? <ProblemText problem={problem} /> : <Prose text={text().failedAdvice} />}</p>
      {problem ? (
        <div class="row">
          <OpenWithout problem={problem} />
        </div>
      ) : (
        <code>{String(error)}</code>
      )}
    </div>
  );
}
