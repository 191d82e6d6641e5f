// `--report`: one HTML file with no script, drawn by the page's own diagram.
import type { JSX } from "preact";
import { renderToString } from "preact-render-to-string";
import { text } from "#messages/check";
import { euros } from "../../www/i18n/format";
import { language } from "../../www/i18n/locale";
import { labelsFor } from "../../www/screens/code/labels";
import { Prose, Term } from "../../www/ui/Prose";
import { Drawing } from "../../www/ui/sequence/Drawing";
import type { DiagramLabels } from "../../www/ui/sequence/labels";
import { layOut } from "../../www/ui/sequence/layout";
import sequenceStyles from "../../www/ui/sequence/sequence.css?inline";
import baseStyles from "../../www/ui/styles/base.css?inline";
import tokenStyles from "../../www/ui/styles/tokens.css?inline";
import type { CheckOutcome, CheckTarget, GradedFact } from "../core.ts";
import reportStyles from "./report.css?inline";
import type { Results } from "./results.ts";
import { aim, EXERCISES, reason, tally } from "./words.ts";

/** With no script to measure the window, each diagram is drawn twice and the styles show one. */
const WIDTHS = { wide: 840, narrow: 310 };
/** Of a longer trace, the middle is left out. */
const EVENTS_AT_EACH_END = 30;
/** Two copies and their answers. */
const POLLS_KEPT = 4;
const TONES = { pass: "good", fail: "bad", skipped: "muted" } as const;

/** The page's script chooses a theme, but here the reader's system does. */
const DARK_STYLES = `@media (prefers-color-scheme: dark) {
  ${tokenStyles.replace(/\[data-theme="?dark"?\]/g, "")}
}`;

/** The reader's font is unknown here, so this errs on the wide side. */
const textWidth = (words: string): number => words.length * 7.5;

export function toHtml(results: Results): string {
  return `<!doctype html>\n${renderToString(<Report {...results} />)}\n`;
}

function Report({ target, subject, outcomes, error, output }: Results): JSX.Element {
  const { summary, results, report } = text();
  const title = `riprova check ${target}`;
  const styles = tokenStyles + DARK_STYLES + baseStyles + sequenceStyles + reportStyles;
  const weight = ({ result, trace }: CheckOutcome): number =>
    Number(result === "fail") + Number(trace.length > 0);
  const failuresFirst = outcomes.toSorted((one, other) => weight(other) - weight(one));
  return (
    <html lang={language.value}>
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta
          http-equiv="Content-Security-Policy"
          content="default-src 'none'; style-src 'unsafe-inline'"
        />
        <title>{title}</title>
        <style dangerouslySetInnerHTML={{ __html: styles }} />
      </head>
      <body>
        <main class="report">
          <h1>{title}</h1>
          <pre>{subject}</pre>
          <p>{error ? <Term tone="bad" text={error} /> : summary(tally(outcomes))}</p>
          {failuresFirst.map((outcome) => (
            <section
              key={outcome.name}
              class="card"
              data-check={outcome.name}
              data-result={outcome.result}
            >
              <h2>
                {outcome.name} <Term tone={TONES[outcome.result]} text={results[outcome.result]} />
              </h2>
              <p class="soft">{aim(outcome.name)}</p>
              {reason(target, outcome) && (
                <p>
                  <Prose text={reason(target, outcome)} />
                </p>
              )}
              {outcome.trace.length > 0 && <Diagram target={target} outcome={outcome} />}
            </section>
          ))}
          {output && <h2>{report.output}</h2>}
          {output && <pre>{output}</pre>}
        </main>
      </body>
    </html>
  );
}

function Diagram({ target, outcome }: { target: CheckTarget; outcome: CheckOutcome }): JSX.Element {
  const { trace, culprit } = outcome;
  const story = withoutPolling(trace);
  const harm = culprit === null ? story.length : story.findIndex(({ id }) => id >= culprit);
  const isNear = (at: number, other: number): boolean => Math.abs(at - other) < EVENTS_AT_EACH_END;
  const events = story.filter((_, at) => isNear(at, 0) || isNear(at, harm));
  const labels = labelsOfProgram(target, events);
  const culprits = culprit === null ? [] : [culprit];
  return (
    <>
      {Object.entries(WIDTHS).map(([size, width]) => (
        <div key={size} class={`sequence ${size}`}>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <div class="scroll" tabIndex={0}>
            <Drawing
              {...{ events, labels, culprits, textWidth }}
              layout={layOut(events, false)}
              box={{ width, height: 0 }}
            />
          </div>
        </div>
      ))}
      {events.some(({ subject }) => subject > 1) && (
        <p class="soft">{text().report.numbers({ target })}</p>
      )}
      {events.length < trace.length && (
        <p class="soft">{text().report.omitted({ count: trace.length - events.length })}</p>
      )}
    </>
  );
}

/** Of a long wait for a lease, only the first and last requests and 409s. */
function withoutPolling(trace: CheckOutcome["trace"]): CheckOutcome["trace"] {
  const isPoll = trace.map(({ fact: graded }) => {
    if (graded?.lab !== "payments") return false;
    const { fact } = graded;
    return fact.type === "pay" || (fact.type === "answered" && fact.answer.status === 409);
  });
  return trace.filter((_, at) => {
    const around = isPoll.slice(Math.max(0, at - POLLS_KEPT), at + POLLS_KEPT + 1);
    return around.length <= 2 * POLLS_KEPT || around.includes(false);
  });
}

/** The code lab's, but a program exits, and a receiver's effect has an address. */
function labelsOfProgram(
  target: CheckTarget,
  events: CheckOutcome["trace"],
): DiagramLabels<GradedFact> {
  const { effect, exits, steps } = text().report;
  const shared = labelsFor(EXERCISES[target], events);
  return {
    lanes: { ...shared.lanes, effect },
    steps,
    describe(graded, event, trace) {
      const { fact } = graded;
      if (fact.type === "returned") return ["muted", exits({ code: fact.status ?? "" })];
      const [tone, words] = shared.describe(graded, event, trace);
      // A body in a form of its own has no amount that the core could read.
      const isUnpriced =
        "order" in fact && typeof fact.order === "object" && fact.order.cents === 0;
      return [tone, isUnpriced ? words.replace(` ${euros(0)}`, "") : words];
    },
  };
}
