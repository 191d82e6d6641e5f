// Time and chance, as the simulated world has them.
import { sha256 } from "#core";
import type { Wire } from "./wire";

type Callback = (...args: unknown[]) => void;

export function timeGlobals(wire: Wire): object {
  const timers = new Map<number, () => void>();
  let lastTimer = 0;
  const timer =
    (repeats: boolean) =>
    (callback: Callback, delay = 0, ...args: unknown[]): number => {
      const handle = ++lastTimer;
      const arm = (): void => {
        // As in Node, `NaN` and anything from 2³¹ on mean no delay at all.
        const waitMs = delay > 0 && delay < 2 ** 31 ? Math.floor(delay) : 0;
        timers.set(handle, wire.request({ type: "timer", waitMs }, fire));
      };
      const fire = (): void => {
        if (repeats) arm();
        // `setTimeout(resolve(), 100)` is a common mistake, and browsers let it pass.
        if (typeof callback === "function") callback(...args);
      };
      arm();
      return handle;
    };
  const clear = (handle: number): void => timers.get(handle)?.();
  const setTimeout = timer(false);
  const now = (): number => Math.floor(wire.epoch + wire.now);

  return {
    setTimeout,
    setInterval: timer(true),
    setImmediate: (callback: Callback, ...args: unknown[]) => setTimeout(callback, 0, ...args),
    clearTimeout: clear,
    clearInterval: clear,
    performance: {
      now: () => wire.now,
      get timeOrigin() {
        return wire.epoch;
      },
    },
    Date: new Proxy(replacing(Date, { now }), {
      apply: () => new Date(now()).toString(),
      construct: (_, args, kind) => Reflect.construct(Date, args.length ? args : [now()], kind),
    }),
    AbortSignal: replacing(AbortSignal, {
      timeout(delay: number): AbortSignal {
        const controller = new AbortController();
        const reason = new DOMException("signal timed out", "TimeoutError");
        setTimeout(() => controller.abort(reason), delay);
        return controller.signal;
      },
    }),
  };
}

export function chanceGlobals(wire: Wire): object {
  const random = (): number => wire.grader.random();
  const below = (limit: number): number => Math.floor(random() * limit);
  const hex = (digits: number): string =>
    below(16 ** digits)
      .toString(16)
      .padStart(digits, "0");
  return {
    Math: replacing(Math, { random }),
    crypto: {
      randomUUID: () => `${hex(8)}-${hex(4)}-4${hex(3)}-${"89ab"[below(4)]}${hex(3)}-${hex(12)}`,
      getRandomValues(array: Uint32Array | BigUint64Array): Uint32Array | BigUint64Array {
        const wide = array.BYTES_PER_ELEMENT > 4;
        const cells = wide
          ? new Uint32Array(array.buffer, array.byteOffset, 2 * array.length)
          : array;
        for (const index of cells.keys()) cells[index] = below(256 ** cells.BYTES_PER_ELEMENT);
        return array;
      },
      subtle: { digest },
    },
  };
}

async function digest(algorithm: string | Algorithm, data: BufferSource): Promise<ArrayBufferLike> {
  const name = typeof algorithm === "string" ? algorithm : algorithm.name;
  if (name.toUpperCase() !== "SHA-256") throw new RangeError("Only SHA-256 is supplied");
  const view = ArrayBuffer.isView(data) ? data : new DataView(data);
  return sha256(new Uint8Array(view.buffer, view.byteOffset, view.byteLength)).buffer;
}

/** The real thing, but for these members. */
function replacing<T extends object>(real: T, members: object): T {
  return new Proxy(real, {
    get: (_, name) => Reflect.get(Object.hasOwn(members, name) ? members : real, name),
  });
}
