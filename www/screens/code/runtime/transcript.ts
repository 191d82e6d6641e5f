// What passes between the page and its sandbox.
import type { Scope } from "#core";

export interface Submission {
  exercise: string;
  code: string;
  /** By default, every check. */
  scope?: Scope;
}

/** A step of the grader, or a message to it in JSON. A list of them is enough to grade again. */
export type TranscriptEntry = 0 | string;
