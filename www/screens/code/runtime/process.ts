// One evaluation of the learner's code, with globals of its own.
import type { Command, Entry, FetchOptions } from "#core";
import type { Names, Program } from "./compile";
import { describeValue } from "./describe";
import { environment } from "./environment";
import { type Callable, callHandler } from "./handler";
import { RECOVER_NAMES, type Supplies } from "./supplies";
import type { Wire } from "./wire";

/** Supplies that a file copied from elsewhere often defines for itself. */
// biome-ignore format: a list of names
const OFTEN_SHADOWED = [
  "fetch", "processPayment", "processaPagamento", "idempotencyStore", "store", "verifySignature",
  "verificaFirma", "applyEvent", "applicaEvento", "pay", "paga", "createOrder", "creaOrdine",
  "sendEmail", "mandaEmail", "queue", "coda", "db",
];

/** The top-level names that a process looks for. */
export function wantedNames({ names }: Supplies): string[] {
  return [...names, ...RECOVER_NAMES, ...OFTEN_SHADOWED];
}

export class Process {
  readonly #consumers = new Map<string, Callable>();
  #appDefaults: RequestInit | undefined;
  #canceller: AbortController | undefined;
  #main: Callable | undefined;
  #recover: Callable | undefined;

  constructor(
    readonly wire: Wire,
    readonly supplies: Supplies,
    readonly program: Program,
  ) {}

  obey({ nowUs, instruction }: Command): void {
    const { wire } = this;
    wire.now = nowUs / 1000;
    try {
      switch (instruction.type) {
        case "load":
          wire.epoch = instruction.epochUs / 1000;
          this.#report(instruction.call, this.#load());
          break;
        case "call":
          this.#report(instruction.call, this.#call(instruction.entry));
          break;
        case "settle":
          wire.settle(instruction.id, instruction.reply);
          break;
        case "cancel":
          this.#canceller?.abort();
      }
    } catch (error) {
      wire.grader.hear({ type: "uncaught", error: wire.monitor.describe(error) });
    }
  }

  #report(call: number, ending: Promise<unknown>): void {
    const { grader, monitor } = this.wire;
    ending.then(
      (value) => grader.hear({ type: "ended", call, json: describeValue(value), error: null }),
      (error) =>
        grader.hear({
          type: "ended",
          call,
          json: describeValue(error),
          error: monitor.describe(error),
        }),
    );
  }

  async #call(entry: Entry): Promise<unknown> {
    const main = this.#main as Callable;
    switch (entry.type) {
      case "fetch-with-retry":
        if (entry.options) return main(entry.url, this.#options(entry.options, entry.isCancelled));
        // Options only where they have no default, which may be a count of attempts.
        return main.length > 1 ? main(entry.url, {}) : main(entry.url);
      case "pay":
        return main(entry.amount);
      case "handle":
        return callHandler(main, entry.headers, entry.rawBody);
      case "checkout":
        return main({ id: entry.cartId, total: entry.total, totale: entry.total }, entry.key);
      case "recover":
        return this.#recover?.();
      case "consume":
        return this.#consumers.get(entry.kind)?.(JSON.parse(entry.json));
    }
  }

  #options(given: FetchOptions, isCancelled: boolean): RequestInit {
    const { method, headers, asHeadersObject, body, hasSignal, settings } = given;
    if (given.isAppDefault && this.#appDefaults) return this.#appDefaults;
    this.#canceller = new AbortController();
    if (isCancelled) this.#canceller.abort();
    const options = {
      ...Object.fromEntries(settings),
      ...(method && { method }),
      ...(headers.length > 0 && {
        headers: asHeadersObject ? new Headers(headers) : Object.fromEntries(headers),
      }),
      ...(body && { body: given.asForm ? new URLSearchParams(body) : body }),
      ...(hasSignal && { signal: this.#canceller.signal }),
    };
    if (given.isFrozen) [options, options.headers].forEach(freeze);
    if (given.isAppDefault) this.#appDefaults = options;
    return options;
  }

  async #load(): Promise<void> {
    const { wire, supplies, program } = this;
    const globals = environment(wire, supplies.globals(wire, this.#consumers));
    const supplied = { ...globals };
    let names: Names = {};
    const declared = (name: string): unknown => {
      try {
        return names[name]?.();
      } catch {
        return undefined;
      }
    };
    const find = (wanted: string[]): Callable | undefined => {
      const exports = [globals.module.exports, declared("default")].map(Object);
      const found = wanted.flatMap((name) => [declared(name), ...exports.map((all) => all[name])]);
      // People paste the lesson's function under the starter's, so the later of two names wins.
      const place = (callable: Callable): number => program.text.lastIndexOf(String(callable));
      return found.filter(isCallable).sort((a, b) => place(b) - place(a))[0];
    };
    const findMain = (): Callable | undefined =>
      find(supplies.names) ?? [declared("default"), globals.module.exports].find(isCallable);

    try {
      await program.run(globals, wire.monitor, (exposed) => {
        names = exposed;
      });
    } catch (error) {
      // A trial may throw on purpose, and the function is there all the same.
      if (wire.monitor.describe(error).isMistake || !findMain()) throw error;
      supplied.console.error(error);
    }
    this.#main = findMain();
    this.#recover = find(RECOVER_NAMES);
    if (!this.#main) wire.grader.hear({ type: "cannot-run", obstacle: { type: "no-function" } });
    const name = OFTEN_SHADOWED.find(
      (name) => name in supplied && declared(name) !== supplied[name],
    );
    if (name) wire.grader.hear({ type: "shadows", name });
  }
}

function freeze(value: object | undefined): void {
  const refuse = (): never => {
    throw new TypeError("These headers are read-only");
  };
  if (value instanceof Headers) {
    // Not enumerable, so that `...headers` still copies nothing.
    for (const name of ["set", "append", "delete"])
      Object.defineProperty(value, name, { value: refuse });
  }
  Object.freeze(value);
}

function isCallable(value: unknown): value is Callable {
  return typeof value === "function";
}
