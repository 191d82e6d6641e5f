// The learner's code shares its worker with the grader there, so that grader's verdict is worth
// nothing. The page takes only the record of what the code did, and grades it again.
import { type Grade, Grader, type Op } from "#core";
import { ARGUMENT_CHARS_MAX } from "./runtime/wire";

/** Above what the grader listens to. */
const ENTRIES_MAX = 250_000;
const CHARS_MAX = 50_000_000;

export class Replay {
  readonly #grader: Grader;
  #entries = 0;
  #chars = 0;

  constructor(exercise: string) {
    this.#grader = new Grader(exercise);
  }

  /** Gives the grade once the transcript is complete. Throws if this is no piece of a transcript. */
  feed(piece: unknown): Grade | null {
    if (!Array.isArray(piece)) throw new TypeError("not a transcript");
    for (const entry of piece) {
      if (++this.#entries > ENTRIES_MAX) throw new RangeError("too long a transcript");
      if (entry === 0) this.#grader.step();
      else this.#hear(entry);
    }
    return this.#grader.grade();
  }

  free(): void {
    this.#grader.free();
  }

  #hear([op, id, args]: unknown[]): void {
    if (!Array.isArray(args) || !Number.isInteger(id)) throw new TypeError("not a message");
    for (const text of [op, ...args]) {
      if (typeof text !== "string" || text.length > ARGUMENT_CHARS_MAX)
        throw new TypeError("not a message");
      this.#chars += text.length + 1;
    }
    if (this.#chars > CHARS_MAX) throw new RangeError("too long a transcript");
    this.#grader.hear(op as Op, id as number, args);
  }
}
