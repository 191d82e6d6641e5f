import type { CodeMessage, CodeRequest, Settlement } from "#core";
import type { Monitor } from "./monitor";

/** What the runtime needs of the grader. */
export interface Listener {
  /** Gives the answer to a message that is answered at once. */
  hear(message: CodeMessage): boolean;
  random(): number;
}

/** One process's connection to the simulated world. */
export class Wire {
  /** Both in milliseconds: since the run began, and from 1970 to that beginning. */
  now = 0;
  epoch = 0;
  readonly #awaited = new Map<number, (reply: Settlement) => void>();
  #lastId = 0;

  constructor(
    readonly grader: Listener,
    readonly monitor: Monitor,
  ) {}

  /** Returns a function that withdraws the request. */
  request(request: CodeRequest, onReply: (reply: Settlement) => void): () => void {
    const id = ++this.#lastId;
    this.#awaited.set(id, onReply);
    this.grader.hear({ type: "request", id, request });
    return () => void (this.#awaited.delete(id) && this.grader.hear({ type: "withdraw", id }));
  }

  ask(request: CodeRequest): Promise<unknown> {
    return new Promise((resolve, reject) =>
      this.request(request, (reply) => {
        if (reply.type === "failed") reject(new Error(reply.message));
        else resolve(reply.type === "value" ? JSON.parse(reply.json) : undefined);
      }),
    );
  }

  settle(id: number, reply: Settlement): void {
    const onReply = this.#awaited.get(id);
    this.#awaited.delete(id);
    onReply?.(reply);
  }
}
