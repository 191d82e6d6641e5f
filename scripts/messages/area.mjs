// One area's messages in every language, compared and turned into a typed module.
import { compileMessage, noteArgument } from "./message.mjs";

/** @typedef {{ type: string, code: string[] }} Compiled `code` has an entry for each language. */

/** @param {unknown} value */
function kindOf(value) {
  if (typeof value === "string") return "a message";
  if (Array.isArray(value)) return "a list";
  return typeof value === "object" && value !== null ? "a group" : "not text";
}

/**
 * @param {string} area
 * @param {Record<string, unknown>} byLanguage The first is the one that the others must match.
 * @returns {{ source: string, problems: string[] }}
 */
export function compileArea(area, byLanguage) {
  const languages = Object.keys(byLanguage);
  /** @type {string[]} */
  const problems = [];

  /** @type {(index: number, path: string[], problem: string) => void} */
  const report = (index, path, problem) => {
    problems.push(`${languages[index]}/${area}.json: ${path.join(".") || "the file"}: ${problem}`);
  };

  /** @type {(sources: string[], path: string[]) => Compiled} */
  const message = (sources, path) => {
    /** @type {import("./message.mjs").Arguments} */
    const all = new Map();
    /** @type {string | undefined} */
    let expected;
    const code = sources.map((source, index) => {
      try {
        if (source.trim() === "" && sources[0]?.trim()) throw new Error("is empty");
        const { code, args } = compileMessage(source, languages[index] ?? "");
        const names = `{${[...args.keys()].sort().join(", ")}}`;
        expected ??= names;
        if (names !== expected) throw new Error(`has the arguments ${names}, not ${expected}`);
        for (const [name, type] of args) noteArgument(all, name, type);
        return code;
      } catch (error) {
        report(index, path, /** @type {Error} */ (error).message);
        return "";
      }
    });
    const fields = [...all].map(([name, type]) => `${name}: ${type}`).join("; ");
    return { type: all.size > 0 ? `(values: { ${fields} }) => string` : "string", code };
  };

  /** @type {(groups: Record<string, unknown>[], path: string[]) => Compiled} */
  const group = (groups, path) => {
    const keys = [...new Set(groups.flatMap(Object.keys))];
    const members = keys.map((key) =>
      node(
        groups.map((each) => each[key]),
        [...path, key],
      ),
    );
    const indent = "  ".repeat(path.length);
    /** @type {(part: (member: Compiled) => string | undefined) => string} */
    const write = (part) => {
      if (Array.isArray(groups[0])) return `[${members.map(part).join(", ")}]`;
      const lines = members.map((each, at) => `${JSON.stringify(keys[at])}: ${part(each)},`);
      return `{${lines.map((line) => `\n${indent}  ${line}`).join("")}\n${indent}}`;
    };
    return {
      type: write(({ type }) => type),
      code: languages.map((_, index) => write(({ code }) => code[index])),
    };
  };

  /** @type {(values: any[], path: string[]) => Compiled} */
  const node = (values, path) => {
    const before = problems.length;
    const kind = kindOf(values[0]);
    values.forEach((value, index) => {
      if (values[0] === undefined) {
        if (value !== undefined) report(index, path, `is not in ${languages[0]}`);
      } else if (value === undefined) report(index, path, "is missing");
      else if (kindOf(value) === "not text") report(index, path, "is not text");
      else if (kindOf(value) !== kind) report(index, path, `is ${kindOf(value)}, not ${kind}`);
    });
    if (problems.length > before) return { type: "never", code: [] };
    return kind === "a message" ? message(values, path) : group(values, path);
  };

  const { type, code } = node(Object.values(byLanguage), []);
  const tables = languages.map((name, at) => `${JSON.stringify(name)}: () => (${code[at]}),`);
  const source = `// Made from content/messages/*/${area}.json by scripts/messages.mjs.
import * as f from "../format";
import * as m from "../messages";

export type Text = ${type};

export const text = m.inReadersLanguage<Text>({
${tables.join("\n")}
});
`;
  return { source, problems };
}
