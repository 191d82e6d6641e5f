// An outcome in words, as `Prose`. The code lab's own sentences serve wherever they fit a program.
import { text } from "#messages/check";
import { text as verdicts } from "#messages/verdicts";
import { word } from "../../www/i18n/wording";
import { explanation } from "../../www/screens/code/explanation";
import type { CheckOutcome, CheckTarget, Flaw, Offence } from "../core.ts";

/** The code lab's exercise with the same checks. */
export const EXERCISES = { client: "pay", server: "handler", webhook: "webhook" } as const;

/** The checks in which copies meet with no fault. */
const RACES = ["overlap", "simultaneous", "brief-race"];

/** What the check does to the program. */
export function aim(name: string): string {
  return (text().aims as Record<string, string>)[name] ?? "";
}

/** Why it failed or was skipped, or what its pass rests on. */
export function reason(target: CheckTarget, outcome: CheckOutcome): string {
  const { name, miscount, result, tries } = outcome;
  if (result === "pass") return name === "brief-race" ? text().tried({ target, tries }) : "";
  return [cause(target, outcome), miscount && text().miscount(miscount)].filter(Boolean).join(" ");
}

function cause(target: CheckTarget, { name, offence, doubt }: CheckOutcome): string {
  const { doubts, offences } = text();
  if (doubt?.type === "still-claimed") return doubts[doubt.type](withStatusName(doubt));
  if (offence?.type === "never-final") return offences[offence.type](withStatusName(offence));
  if (offence?.type === "not-applied" && name === "failing-apply")
    return text().notRetried(offence);
  if (doubt) return word(doubts, { ...doubt, target });
  const flaw = ({ flaw, clue }: Extract<Offence, { type: "flaw" }>): string => {
    if (target === "server" && flaw.type === "broke" && flaw.property === "charged-at-most-once") {
      // The code lab's clue speaks of "the second request", which here is the server's own.
      const isOfKey = clue?.type === "no-key" || clue?.type === "key-changed";
      const repeat = RACES.includes(name) ? "raced" : "needless";
      const why = isOfKey ? clue.type : repeat;
      return `${verdicts().properties[flaw.property]} ${text().secondCharge[why]}`;
    }
    const own = flawOfProgram(flaw, name);
    const shared = explanation(EXERCISES[target], { flaw: own ? null : flaw, clue });
    return [own, ...shared.map(({ words }) => words)].join(" ").trim();
  };
  return offence ? word({ ...offences, flaw }, offence) : "";
}

/** A message chooses its words by a name, and not by a number. */
function withStatusName<T extends { status: number }>(
  fields: T,
): Omit<T, "status"> & { status: string } {
  return { ...fields, status: String(fields.status) };
}

/** Where the code lab's sentence speaks of a function or of JavaScript. */
function flawOfProgram(flaw: Flaw, check: string): string | undefined {
  const { flaws } = text();
  if (flaw.type === "false-success") {
    return flaws[flaw.type]({ after: word(verdicts().setbacks, flaw.after) });
  }
  // A charge that was being held goes through afterwards, so "never charged" could be untrue.
  if (flaw.type === "broke" && flaw.property === "confirmed-means-charged") {
    return check === "distinct-keys" ? flaws.takenForRepeat : flaws.uncharged;
  }
  if (flaw.type === "reached-bank-again" && !flaw.wasFinished) {
    return ["failing-bank", "crash"].includes(check) ? flaws.racedAfterFault : flaws.raced;
  }
  if (flaw.type === "broke" && flaw.property === "applied-at-most-once" && RACES.includes(check)) {
    return flaws.racedEvent;
  }
  if (flaw.type === "event-refused" && check === "applies") return flaws.firstRefused(flaw);
  return flaw.type in flaws ? word(flaws as never, flaw) : undefined;
}

/** Without the marks for tone and weight. Backticks read well enough in a terminal. */
export function plain(prose: string): string {
  return prose.replace(/\[\w+:([^\]]+)\]|\*\*([^*]+)\*\*/g, "$1$2").replaceAll("\u00a0", " ");
}

export function tally(outcomes: CheckOutcome[]): Record<CheckOutcome["result"], number> {
  const count = (wanted: string): number =>
    outcomes.filter(({ result }) => result === wanted).length;
  return { pass: count("pass"), fail: count("fail"), skipped: count("skipped") };
}

export function help(target: CheckTarget | undefined): string {
  const { usage, contracts, options, common, exits } = text().help;
  const parts = target
    ? [
        contracts[target],
        [...options[target], ...(target === "client" ? [] : options.service), ...common],
      ]
    : [usage, ...Object.values(contracts), common];
  return [...parts, exits].map((lines) => lines.join("\n")).join("\n\n");
}
