import type { Op } from "#core";

/** The longest argument of a message, and so of a stored value. */
export const ARGUMENT_CHARS_MAX = 20_000;

/** What the runtime needs of the grader. */
export interface Listener {
  hear(op: Op, id: number, args: string[]): boolean;
  random(): number;
}

/** One process's connection to the simulated world. */
export class Wire {
  /** Both in milliseconds: since the run began, and from 1970 to that beginning. */
  now = 0;
  epoch = 0;
  readonly #awaited = new Map<number, (value: unknown) => void>();
  #lastId = 0;

  constructor(readonly grader: Listener) {}

  tell(op: Op, args: unknown[], id = 0): boolean {
    const texts = args.map((arg) => String(arg ?? "").slice(0, ARGUMENT_CHARS_MAX));
    return this.grader.hear(op, id, texts);
  }

  /** Returns a function that withdraws the request. */
  request<T>(op: Op, args: unknown[], onAnswer: (value: T) => void): () => void {
    const id = ++this.#lastId;
    if (this.tell(op, args, id)) this.#awaited.set(id, onAnswer as (value: unknown) => void);
    return () => void (this.#awaited.delete(id) && this.tell("cancel", [], id));
  }

  ask<T>(op: Op, ...args: unknown[]): Promise<T> {
    return new Promise((resolve) => this.request(op, args, resolve));
  }

  settle(id: number, json: string): void {
    const onAnswer = this.#awaited.get(id);
    this.#awaited.delete(id);
    onAnswer?.(JSON.parse(json));
  }
}
