// A trial is one program or one list of moves, for the core to judge.
import { type Grade, sha256 } from "#core";
import { parts } from "../../platform/core/parts";
import { callCore } from "../../platform/core/pool";
import { problemOf } from "../../platform/core/protocol";
import type { Submission } from "../code/runtime/transcript";
import { gradeInSandbox, type Mishap } from "../code/sandbox";
import type { Round } from "../course/levels";
import { illegalLine, mendSubmission } from "../course/listings";
import { rulesQuery, WATCH } from "../course/referee";
import type { Task } from "./tasks";

/**
 * A list of what went wrong: the checks that failed, or the outcome that missed the goal. It is
 * empty for a success. `crashed` means that the tab closed while the trial ran.
 */
export type Verdict = string[] | "illegal" | "crashed" | Mishap;

export interface Trial {
  /** The same for the same work under the same rules, whoever handed it in. */
  key: string;
  /** `onSuspect` hears whether a crash at this moment would likely be this trial's doing. */
  run(signal: AbortSignal, onSuspect: (isSuspect: boolean) => void): Promise<Verdict>;
}

const digest = (bytes: Uint8Array): string =>
  btoa(String.fromCharCode(...sha256(bytes))).slice(0, 20);
let coreDigest: string | undefined;

/** The core is part of the key, so that a verdict never outlives the grader that gave it. */
function keyOf(subject: unknown): string {
  coreDigest ??= digest(new Uint8Array(parts.bytes));
  return digest(new TextEncoder().encode(coreDigest + JSON.stringify(subject)));
}

function failedChecks({ marks }: Grade): string[] {
  return marks.filter(({ flaw }) => flaw).map(({ check }) => check);
}

/** Code that kills the tab nearly always does so in its first calls, or falls silent first. */
const OPENING_ENTRIES = 100;
const SILENCE_MS = 500;

function sandboxTrial(submission: Submission): Trial {
  return {
    key: keyOf(submission),
    async run(signal, onSuspect) {
      let heard = 0;
      let silence: ReturnType<typeof setTimeout> | undefined;
      onSuspect(true);
      const grade = await gradeInSandbox(submission, signal, (entries) => {
        heard += entries;
        onSuspect(heard < OPENING_ENTRIES);
        clearTimeout(silence);
        silence = setTimeout(onSuspect, SILENCE_MS, true);
      });
      clearTimeout(silence);
      return typeof grade === "string" ? grade : failedChecks(grade);
    },
  };
}

export function codeTrial({ name, checks }: Task, code: string): Trial {
  return sandboxTrial({ exercise: name, code, scope: { checks: checks.map(({ name }) => name) } });
}

const ILLEGAL: Trial = { key: "illegal", run: async () => "illegal" };

export function movesTrial(round: Round, moves: string[], seed: number): Trial {
  if (round.lines) {
    return illegalLine(round, moves) ? ILLEGAL : sandboxTrial(mendSubmission(round, moves));
  }
  if (moves[0] === WATCH) return ILLEGAL;
  const call: [string, string, number] = [rulesQuery(round), moves.join(), seed];
  return {
    key: keyOf(call),
    run: (signal) =>
      callCore("play", call, { signal }).then(
        ({ met, options, outcome }) =>
          met ? [] : options.length > 0 ? "illegal" : [outcome ?? ""],
        (error) => (problemOf(error) ? "illegal" : "garbled"),
      ),
  };
}
