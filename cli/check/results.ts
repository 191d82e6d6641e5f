// What a run of the command found, and its forms for other programs.
import { h } from "preact";
import { renderToString } from "preact-render-to-string";
import type { CheckOutcome, CheckTarget } from "../core.ts";
import { plain, reason, tally } from "./words.ts";

export interface Results {
  target: CheckTarget;
  /** The program's command, or its address. */
  subject: string;
  /** In the order of the checks. */
  outcomes: CheckOutcome[];
  /** Why the checks stopped short. */
  error: string | undefined;
  /** The end of what the program printed, if that may explain the error or the first check. */
  output: string;
}

export function toJson({ target, outcomes, error, output }: Results): string {
  const checks = outcomes.map((outcome) => {
    const { name, result } = outcome;
    return { name, result, reason: plain(reason(target, outcome)) || undefined };
  });
  return `${JSON.stringify({ checks, error, output: output || undefined }, null, 2)}\n`;
}

export function toJunit({ target, outcomes, error, output }: Results): string {
  const name = `riprova check ${target}`;
  const cases = outcomes.map((outcome) => {
    const tag = { pass: "", fail: "failure", skipped: "skipped" }[outcome.result];
    const detail = tag && h(tag, { message: plain(reason(target, outcome)) });
    return h("testcase", { classname: name, name: outcome.name }, detail);
  });
  if (error) {
    cases.push(h("testcase", { classname: name, name: "run" }, h("error", { message: error })));
  }
  const { fail: failures, skipped } = tally(outcomes);
  const counts = { tests: cases.length, failures, skipped, errors: error ? 1 : 0 };
  const printed = output && h("system-out", null, output);
  const suite = h("testsuite", { name, ...counts }, ...cases, printed);
  // The renderer escapes for HTML. XML also forbids `]]>` in text, and a few characters anywhere.
  const xml = renderToString(h("testsuites", null, suite))
    .replace(/[^\P{Cc}\n\t]|[\ufffe\uffff]/gu, "")
    .replaceAll("]]>", "]]&gt;");
  return `<?xml version="1.0" encoding="UTF-8"?>\n${xml}\n`;
}
