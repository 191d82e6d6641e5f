import { type Signal, signal } from "@preact/signals";
import { retryingFetch } from "#core";
import { randomName } from "./server";

/** A browser opens six connections to a host. One stays free for the timeline and the controls. */
export const AT_ONCE = 5;

interface Order {
  url: string;
  keyed: boolean;
  body: string;
}

interface Beliefs {
  confirmed: number;
  unconfirmed: number;
  underWay: number;
}

const NONE: Beliefs = { confirmed: 0, unconfirmed: 0, underWay: 0 };

/** The client behind the Pay buttons, and what it believes about its payments. */
export class PageClient {
  readonly beliefs: Signal<Beliefs> = signal(NONE);
  #waiting: Order[] = [];
  #running = new Set<AbortController>();
  #made = 0;

  pay(url: string, keyed: boolean, count: number): void {
    for (let index = 0; index < count; index++) {
      const body = JSON.stringify({ amount: 10 + (this.#made++ % 990), order: randomName() });
      this.#waiting.push({ url, keyed, body });
    }
    this.#advance();
  }

  /** Payments that had begun stay unconfirmed. The others were never sent. */
  stop(): void {
    this.#waiting = [];
    for (const payment of this.#running) payment.abort();
  }

  reset(): void {
    this.stop();
    this.#running.clear();
    this.#made = 0;
    this.beliefs.value = NONE;
  }

  #advance(): void {
    for (const order of this.#waiting.splice(0, AT_ONCE - this.#running.size)) {
      void this.#send(order);
    }
    const underWay = this.#running.size + this.#waiting.length;
    this.beliefs.value = { ...this.beliefs.value, underWay };
  }

  async #send({ url, keyed, body }: Order): Promise<void> {
    const payment = new AbortController();
    this.#running.add(payment);
    const headers = { "Content-Type": "application/json" };
    const request = new Request(url, { method: "POST", headers, body, signal: payment.signal });
    const query = keyed ? "key=fresh" : "key=reckless";
    const response = await retryingFetch(request, query, undefined).catch(() => undefined);
    // A payment from before a reset no longer counts.
    if (!this.#running.delete(payment)) return;
    const belief = response?.ok ? "confirmed" : "unconfirmed";
    this.beliefs.value = { ...this.beliefs.value, [belief]: this.beliefs.value[belief] + 1 };
    this.#advance();
  }
}
