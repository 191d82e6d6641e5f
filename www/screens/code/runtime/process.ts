// One evaluation of the learner's code, with globals of its own.
import type { Command } from "#core";
import { chanceGlobals, timeGlobals } from "./clock";
import { consoleFor, describeError, describeValue, SOURCE_NAME } from "./describe";
import { httpGlobals } from "./http";
import { type Callable, RECOVER, type Supplies } from "./supplies";
import { type Listener, Wire } from "./wire";

/** Evaluates the code in a scope, and gives a way to read its top-level names. */
export type Program = (scope: object) => () => Promise<(name: string) => unknown>;

/** Throws a `SyntaxError`. The code keeps its line numbers, and runs in strict mode like a module. */
export function compile(code: string): Program {
  const body = code
    .replace(/^#!/, "//")
    .replace(
      /(?<=^|[;}])[ \t]*export\s*\{[^}]*\}/gm,
      (list) => aliases(list) + list.replace(/[^\n]/g, ""),
    )
    .replace(/(?<=^|[;}])[ \t]*export +(default +|(?=async|function|const|let|var|class))/gm, "");
  // biome-ignore lint/security/noGlobalEval: running the learner's code is the point
  const evaluate = globalThis.eval;
  const named = `\n//# sourceURL=${SOURCE_NAME}`;
  // With the least wrapping first, so that an error speaks of the learner's brackets, not ours.
  evaluate(`"use strict";async function _(){${body}\n}${named}`);
  const wrapped = `async function(){"use strict";${body}\n;return function(){return eval(arguments[0])}}`;
  return evaluate(`(function(){with(arguments[0])return ${wrapped}})${named}`);
}

/** `export { a as b }` through a getter, because `a` may be declared further down. */
function aliases(list: string): string {
  return [...list.matchAll(/([\w$]+)\s+as\s+([\w$]+)/g)]
    .map(([, local, name]) => `;Object.defineProperty(exports,"${name}",{get:()=>${local}});`)
    .join("");
}

export class Process {
  readonly wire: Wire;
  readonly #supplies: Supplies;
  #entries: Record<string, Callable | undefined> = {};

  constructor(
    grader: Listener,
    supply: (wire: Wire) => Supplies,
    readonly program: Program,
    readonly code: string,
  ) {
    this.wire = new Wire(grader);
    this.#supplies = supply(this.wire);
  }

  obey({ nowUs, instruction }: Command): void {
    this.wire.now = nowUs / 1000;
    try {
      if (instruction.type === "settle") {
        this.wire.settle(instruction.id, instruction.value);
      } else if (instruction.type === "load") {
        this.wire.epoch = instruction.epochUs / 1000;
        this.#report(instruction.id, this.#load());
      } else {
        this.#report(instruction.id, this.#call(instruction.entry, JSON.parse(instruction.args)));
      }
    } catch (error) {
      this.wire.tell("uncaught", describeError(error).slice(1));
    }
  }

  #report(id: number, call: Promise<unknown>): void {
    call.then(describeValue).then(
      (value) => this.wire.tell("return", value, id),
      (error) => this.wire.tell("throw", describeError(error), id),
    );
  }

  async #call(entry: string, args: unknown[]): Promise<unknown> {
    const callee = this.#entries[entry];
    const prepare = entry === "main" ? this.#supplies.prepare : undefined;
    return callee?.(...(prepare?.(args, callee) ?? args));
  }

  async #load(): Promise<void> {
    const { wire } = this;
    const { main: names, online, globals, consume } = this.#supplies;
    const module = { exports: {} };
    const scope = {
      ...timeGlobals(wire),
      ...chanceGlobals(wire),
      ...httpGlobals(wire, !online),
      ...globals,
      ...{ console: consoleFor(wire), module, exports: module.exports },
    };
    const global = new Proxy(scope, {
      get: (_, name) => Reflect.get(name in scope ? scope : globalThis, name),
    });
    Object.assign(scope, { globalThis: global, self: global, window: global });

    const read = await this.program(scope)();
    const declared = (name: string): unknown => read(`typeof ${name} === "function" && ${name}`);
    const whole = Object(module.exports);
    const exported = (name: string): unknown => (whole.name === name ? whole : whole[name]);
    // People paste the lesson's function under the starter's, so the later of two names wins.
    const find = (names: string[]): Callable | undefined =>
      names
        .map((name) => (declared(name) || exported(name)) as Callable)
        .filter((found) => typeof found === "function")
        .sort((a, b) => this.code.lastIndexOf(String(b)) - this.code.lastIndexOf(String(a)))[0];
    this.#entries = { main: find(names), recover: find(RECOVER), consume };
    if (!this.#entries.main) wire.tell("missing", []);
  }
}
