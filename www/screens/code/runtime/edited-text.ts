// Edits to a text, each placed by offsets in the original. The usual library for this also writes
// source maps, which would take the page over its size budget.

export class EditedText {
  /** By offset: what closes the text before it, and what opens the text after it. */
  readonly #closings = new Map<number, string>();
  readonly #openings = new Map<number, string>();
  readonly #replacements = new Map<number, { end: number; text: string }>();

  constructor(readonly original: string) {}

  /** Goes in front of any earlier opening here, and so wraps it. */
  open(offset: number, text: string): this {
    this.#openings.set(offset, text + (this.#openings.get(offset) ?? ""));
    return this;
  }

  /** Goes behind any earlier closing here, and so wraps it. */
  close(offset: number, text: string): this {
    this.#closings.set(offset, (this.#closings.get(offset) ?? "") + text);
    return this;
  }

  replace(start: number, end: number, text: string): void {
    this.#replacements.set(start, { end, text });
  }

  toString(): string {
    let edited = "";
    for (let offset = 0; offset <= this.original.length; ) {
      const replacement = this.#replacements.get(offset);
      edited += (this.#closings.get(offset) ?? "") + (this.#openings.get(offset) ?? "");
      edited += replacement?.text ?? this.original.charAt(offset);
      offset = replacement?.end ?? offset + 1;
    }
    return edited;
  }
}
