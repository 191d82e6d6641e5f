import { parseArgs } from "node:util";

/** A mistake in the command. It is reported in one line, with exit code 2. */
export class UsageError extends Error {}

const SWITCHES = ["help", "version", "no-open", "json"];

export interface Arguments {
  words: string[];
  switches: Set<string>;
  /** Every `--name value`. The core knows which names exist and what each accepts. */
  values: URLSearchParams;
}

export function readArguments(args: string[]): Arguments {
  const named = args.flatMap((arg) => /^--([^=]+)/.exec(arg)?.[1] ?? []);
  const valued = named.filter((name) => !SWITCHES.includes(name.toLowerCase()));
  const options = Object.fromEntries(valued.map((name) => [name, { type: "string" as const }]));
  const { tokens } = parseArgs({
    args,
    strict: false,
    tokens: true,
    options: {
      ...options,
      help: { type: "boolean", short: "h" },
      version: { type: "boolean", short: "v" },
      "no-open": { type: "boolean" },
      json: { type: "boolean" },
    },
  });

  const read: Arguments = { words: [], switches: new Set(), values: new URLSearchParams() };
  for (const token of tokens) {
    if (token.kind === "positional") read.words.push(token.value);
    if (token.kind !== "option") continue;
    const name = token.name.toLowerCase();
    if (SWITCHES.includes(name)) {
      read.switches.add(name);
    } else if (!token.rawName.startsWith("--")) {
      throw new UsageError(`unknown option ${token.rawName}: options are written --name value`);
    } else if (token.value === undefined || (!token.inlineValue && token.value.startsWith("--"))) {
      throw new UsageError(`${token.rawName} needs a value: write --${token.name} VALUE`);
    } else {
      read.values.append(name, token.value);
    }
  }
  return read;
}

/** Removes an option that belongs to the command rather than to the core. */
export function take(values: URLSearchParams, name: string): string | undefined {
  const [value, other] = new Set(values.getAll(name));
  if (other !== undefined) throw new UsageError(`${name} is given twice, with different values`);
  values.delete(name);
  return value;
}
