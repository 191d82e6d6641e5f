// Waits until the code has nothing left to do, which is when every microtask has run.

/**
 * A browser runs every microtask after each listener of an event, so one message serves this many
 * waits. A message for each would be far slower, and a timer slower still. Node runs them only after
 * the last listener: there the others find nobody waiting.
 */
const LISTENERS = 64;

export class Microtasks {
  readonly #channel = new MessageChannel();
  #waiter: (() => void) | undefined;
  #listenersLeft = 0;

  constructor() {
    const { port1 } = this.#channel;
    for (let count = 0; count < LISTENERS; count++) {
      port1.addEventListener("message", () => this.#wake());
    }
    port1.start();
  }

  /** For one caller at a time. */
  drained(): Promise<void> {
    if (this.#listenersLeft === 0) {
      this.#listenersLeft = LISTENERS;
      this.#channel.port2.postMessage(0);
    }
    return new Promise((resolve) => {
      this.#waiter = resolve;
    });
  }

  close(): void {
    this.#channel.port1.close();
  }

  #wake(): void {
    this.#listenersLeft--;
    this.#waiter?.();
    this.#waiter = undefined;
  }
}
