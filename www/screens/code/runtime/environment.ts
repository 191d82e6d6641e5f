// The globals of every exercise.
import type { LogLevel } from "#core";
import { chanceGlobals, timeGlobals } from "./clock";
import { show } from "./describe";
import { httpGlobals } from "./http";
import type { Wire } from "./wire";

const LINE_CHARS_MAX = 400;

export interface Environment extends Record<string, unknown> {
  module: { exports: unknown };
  console: Record<LogLevel, (...values: unknown[]) => void>;
}

export function environment(wire: Wire, supplied: object): Environment {
  const module = { exports: {} };
  const globals: Environment = {
    ...timeGlobals(wire),
    ...chanceGlobals(wire),
    ...httpGlobals(wire),
    ...absentGlobals(wire),
    ...supplied,
    console: consoleFor(wire),
    process: { env: {}, argv: [] },
    module,
    exports: module.exports,
  };
  const global = new Proxy(globals, {
    get: (_, name) => Reflect.get(name in globals ? globals : globalThis, name),
  });
  return Object.assign(globals, { globalThis: global, self: global, window: global, global });
}

/** Using one of these ends the grading with advice, whatever the code catches. */
function absentGlobals({ monitor }: Wire): object {
  const refuse = (type: "module" | "web-storage") => (): never =>
    monitor.refuse({ type, line: monitor.line });
  const storage = new Proxy({}, { get: refuse("web-storage"), set: refuse("web-storage") });
  return { require: refuse("module"), localStorage: storage, sessionStorage: storage };
}

function consoleFor({ grader }: Wire): Environment["console"] {
  const write =
    (level: LogLevel) =>
    (...values: unknown[]): void => {
      grader.hear({
        type: "log",
        level,
        text: values.map(show).join(" ").slice(0, LINE_CHARS_MAX),
      });
    };
  // `console.table` and the like are all a `log` here.
  return new Proxy({} as Environment["console"], {
    get: (_, name) => write(name === "warn" || name === "error" ? name : "log"),
  });
}
