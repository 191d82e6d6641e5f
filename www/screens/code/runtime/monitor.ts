// What the compiled code reports to as it runs. Work is counted in loop turns and calls, never in
// time, so an endless loop is stopped at the same point on any machine.
import type { CodeError, CodeMessage, Obstacle } from "#core";
import { show } from "./describe";

/** Between two events. */
const WORK_MAX = 200_000;
const EXERCISE_WORK_MAX = 50_000_000;
const MESSAGE_CHARS_MAX = 200;

/** Thrown through code whose run is over. */
const STOP = new Error("The run has been stopped");

/** Errors that mean a bug even when they are caught. */
const BUGS: unknown[] = [ReferenceError, TypeError];
/** Code may well expect these two, as from `JSON.parse`. They are bugs only if they escape. */
const MISTAKES = [...BUGS, SyntaxError, RangeError];

const VALUE_SYMBOLS: symbol[] = [Symbol.toPrimitive, Symbol.iterator];

export class Monitor {
  /** The line that is running. */
  line = 1;
  /** Stands for `import.meta`. */
  readonly meta = {};
  #workLeft = 0;
  #exerciseWorkLeft = EXERCISE_WORK_MAX;
  #isStopped = false;
  readonly #lines = new WeakMap<object, number>();
  /** Errors that are no mistake, each with its line if the code made it itself. */
  readonly #meant = new WeakMap<object, number | undefined>();
  readonly #promiseLines = new WeakMap<object, number>();
  /** Sees every read of what no promise has: a field of the value, `toJSON` or a conversion to text. */
  readonly #watchful = new Proxy(Object.create(Promise.prototype), {
    get: (prototype, name, promise) => {
      // Other symbols are the engine's own business, as when Node tracks a rejection.
      const isOfValue = typeof name === "string" || VALUE_SYMBOLS.includes(name);
      const line = this.#promiseLines.get(promise);
      if (line && isOfValue && !(name in prototype)) this.tell({ type: "unawaited", line });
      return Reflect.get(prototype, name, promise);
    },
  });

  constructor(
    readonly code: string,
    readonly tell: (message: CodeMessage) => void,
  ) {}

  /** The code is about to take another event. */
  resume(): void {
    this.#workLeft = WORK_MAX;
    this.#isStopped = false;
  }

  /** The next loop or call of the code's will throw. */
  stop(): void {
    this.#isStopped = true;
  }

  get isStopped(): boolean {
    return this.#isStopped;
  }

  work(line: number): void {
    if (this.#isStopped) throw STOP;
    if (--this.#workLeft < 0 || --this.#exerciseWorkLeft < 0) {
      this.refuse({ type: "endless-loop", line });
    }
  }

  refuse(obstacle: Obstacle): never {
    this.tell({ type: "cannot-run", obstacle });
    this.stop();
    throw STOP;
  }

  /** An error that the code made itself, or that the world caused, is no mistake. */
  meant<T extends object>(error: T, line?: number): T {
    this.#meant.set(Object(error), line);
    if (line) this.#lines.set(Object(error), line);
    return error;
  }

  /** The code will use this as a value. It may be one, if it came from a `Map` of the code's own. */
  tested(result: unknown, line: number): unknown {
    if (result instanceof Promise) this.tell({ type: "unawaited", line });
    return result;
  }

  /** The code hands this on. If it is a promise, it will tell when it is taken for its value. */
  passed(result: unknown, line: number): unknown {
    if (result instanceof Promise && result.constructor === Promise) {
      this.#promiseLines.set(result, line);
      Reflect.setPrototypeOf(result, this.#watchful);
    }
    return result;
  }

  droppedWork(result: unknown, line: number): unknown {
    if (result instanceof Promise) this.tell({ type: "dropped", line, isPause: false });
    return result;
  }

  droppedPause(result: unknown, line: number): void {
    if (result instanceof Promise) this.tell({ type: "dropped", line, isPause: true });
  }

  /** `await setTimeout(…)` waits for the timer's number, unless the code has a `setTimeout` of its own. */
  awaitedTimer(result: unknown, line: number): unknown {
    if (typeof result === "number") this.tell({ type: "dropped", line, isPause: true });
    return result;
  }

  /** An error is passing this line. Only the first sighting counts. */
  saw(error: unknown, line: number): unknown {
    if (!(error instanceof Object) || this.#lines.has(error)) return error;
    this.#lines.set(error, this.#exactLine(error, line));
    if (this.#isOneOf(BUGS, error)) this.tell({ type: "mistake", error: this.describe(error) });
    if (this.#isOneOf([SyntaxError], error)) this.tell({ type: "not-json", line });
    return error;
  }

  /** An error is about to reach a `catch` of the code's. */
  caught(error: unknown, line: number): unknown {
    const madeAt = this.#meant.get(Object(error));
    if (madeAt) this.tell({ type: "caught", line: madeAt });
    return this.saw(error, line);
  }

  describe(error: unknown): CodeError {
    return {
      message: show(error).slice(0, MESSAGE_CHARS_MAX),
      line: this.#lines.get(Object(error)) ?? null,
      isMistake: this.#isOneOf(MISTAKES, Object(error)),
    };
  }

  #isOneOf(kinds: unknown[], error: object): boolean {
    return kinds.includes(error.constructor) && !this.#meant.has(error);
  }

  /** Lines are known by statement. In a long one, a misspelt name can be found by itself. */
  #exactLine(error: object, line: number): number {
    if (!(error instanceof ReferenceError)) return line;
    const name = /^(\w+) is not defined|variable: (\w+)/.exec(error.message);
    if (!name) return line;
    const use = new RegExp(`(?<![.\\w"'/-])${name[1] ?? name[2]}\\b(?!:)`);
    const lines = this.code.split(/\r\n?|\n/).slice(line - 1);
    return (
      line +
      Math.max(
        0,
        lines.findIndex((text) => use.test(text)),
      )
    );
  }
}
