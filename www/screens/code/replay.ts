// The learner's code shares its worker with the grader there, so that grader's verdict is worth
// nothing. The page takes only the record of what the code did, and grades it again.
import { type Grade, Grader } from "#core";
import type { Submission } from "./runtime/transcript";

/** Above what the grader listens to. */
const ENTRIES_MAX = 1_100_000;
const CHARS_MAX = 200_000_000;

export class Replay {
  readonly #grader: Grader;
  #entries = 0;
  #chars = 0;

  constructor({ exercise, scope = {} }: Omit<Submission, "code">) {
    this.#grader = new Grader(exercise, JSON.stringify(scope));
  }

  /** Gives the grade once the transcript is complete. Throws if this is no piece of a transcript. */
  feed(piece: unknown): Grade | null {
    if (!Array.isArray(piece)) throw new TypeError("not a transcript");
    for (const entry of piece) {
      if (entry !== 0 && typeof entry !== "string") throw new TypeError("not a message");
      this.#chars += String(entry).length;
      if (++this.#entries > ENTRIES_MAX || this.#chars > CHARS_MAX) {
        throw new RangeError("too long a transcript");
      }
      if (entry === 0) this.#grader.step();
      else this.#grader.hear(entry);
    }
    return this.#grader.grade();
  }

  free(): void {
    this.#grader.free();
  }
}
