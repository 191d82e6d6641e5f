import { nowUs, type StoreClaim, StoreHandle, toQuery } from "../core.ts";

export interface StoreLimits {
  /** How long a claim holds. Make it longer than the work can take. Default 30,000. */
  leaseMs?: number;
  /** How long a key is remembered. Default 24 hours. */
  ttlMs?: number;
  /** When this many keys are live, new ones are refused with 503. Default 100,000. */
  keysMax?: number;
  /** A client with this many live keys is refused new ones with 429. By default it may hold all. */
  keysPerClientMax?: number;
}

export interface ClaimRequest {
  /** Whose key it is: an account, an API token. Two clients never share a key. */
  client: string;
  key: string | null | undefined;
  /** The same key with other bytes here is refused with 422. */
  payload: string | Uint8Array;
}

export type Claim<Result> =
  | {
      type: "granted";
      /** Stores the result as JSON. False if the lease lapsed and another request took over. */
      complete(response: Result): boolean;
      /** Frees the key. Only for work that certainly had no effect. */
      release(): boolean;
    }
  | { type: "replay"; response: Result }
  | { type: "refused"; status: number; message: string; retryAfterS: number | null };

/** Idempotency keys for one process, in memory. */
export class Store<Result = unknown> {
  readonly #handle: StoreHandle;

  constructor(limits?: StoreLimits | null) {
    this.#handle = new StoreHandle(toQuery(limits ?? {}));
  }

  /** Checks and reserves in one step, so that only one of two overlapping requests is granted. */
  claim({ client, key, payload }: ClaimRequest): Claim<Result> {
    if (typeof client !== "string" || typeof (key ?? "") !== "string") {
      throw new TypeError("client and key must be strings");
    }
    if (typeof payload !== "string" && !(payload instanceof Uint8Array)) {
      throw new TypeError("payload must be a string or bytes, such as the request's body");
    }
    const claim = this.#handle.claim(client, key, Buffer.from(payload), nowUs());
    const answer = claim.answer();
    if (answer.type === "granted") return this.#granted(claim);
    claim.free();
    if (answer.type === "refused") return answer;
    return { type: "replay", response: JSON.parse(answer.response).response };
  }

  #granted(claim: StoreClaim): Claim<Result> {
    let isHeld = true;
    const once = (end: () => boolean): boolean => {
      if (!isHeld) return false;
      isHeld = false;
      return end();
    };
    return {
      type: "granted",
      complete: (response) => {
        // Wrapped, because `undefined` has no JSON of its own.
        const json = JSON.stringify({ response });
        return once(() => this.#handle.complete(claim, json, nowUs()));
      },
      release: () => once(() => this.#handle.release(claim)),
    };
  }
}
