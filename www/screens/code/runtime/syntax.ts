// Reads the learner's code, and says where and why it is not JavaScript, alike in every browser.
import { getLineInfo, type Options, type Program, parse, type Token, tokenizer } from "acorn";
import type { Obstacle } from "#core";

/** The code cannot be graded at all. */
export class Unusable extends Error {
  constructor(readonly obstacle: Obstacle) {
    super(obstacle.type);
  }
}

/** A strict script rather than a module, in which pasting a second `function pay` is an error. */
const OPTIONS: Options = {
  ecmaVersion: "latest",
  allowImportExportEverywhere: true,
  allowAwaitOutsideFunction: true,
  preserveParens: true,
  locations: true,
};

interface ParseError extends SyntaxError {
  pos: number;
  /** How far the parser had read, which for a broken `try` is well past `pos`. */
  raisedAt: number;
  loc: { line: number };
}

/** The tree's positions are in `source`, which has the same lines as the code. */
export function read(code: string): { source: string; tree: Program } {
  const source = `"use strict";${code.replace(/^#!/, "//")}`;
  try {
    return { source, tree: parse(source, OPTIONS) };
  } catch (error) {
    throw new Unusable(explain(code, source, error as ParseError));
  }
}

const TYPE_AT_ERROR = /^(\??:|<\w|as\s|satisfies\s|![.;,)])/;
const TYPE_IN_LINE = /^\s*(export\s+)?(interface|type|enum)\s+\w|\w<[\w\s,|[\]<>]+>\(/;

function explain(code: string, source: string, error: ParseError): Obstacle {
  const { message, pos, raisedAt, loc } = error;
  const lines = code.trimEnd().split(/\r\n?|\n/);
  const line = Math.min(loc?.line ?? 1, lines.length);
  const text = lines[line - 1] ?? "";
  const brace = unbalancedBrace(code, lines);
  if (brace && brace.line <= Math.max(line, getLineInfo(source, raisedAt).line)) return brace;
  if (/\bawait\s+$/.test(source.slice(Math.max(0, pos - 40), pos))) {
    return { type: "missing-async", line };
  }
  if (TYPE_AT_ERROR.test(source.slice(pos)) || TYPE_IN_LINE.test(text)) {
    return { type: "type-script", line };
  }
  if (/^\s*import\s/.test(text)) return { type: "module", line };
  return { type: "syntax", message: message.replace(/ \(\d+:\d+\)$/, ""), line };
}

const OPENERS = ["{", "${", "(", "["];
const CLOSERS = ["}", ")", "]"];

/**
 * A parser notices a wrong brace only where the counts stop adding up, often at the end of the
 * file. Indentation shows where it really is: at the first closing brace that is out of line.
 */
function unbalancedBrace(code: string, lines: string[]): (Obstacle & { line: number }) | undefined {
  let tokens: Token[];
  try {
    tokens = [...tokenizer(code, OPTIONS)];
  } catch {
    return undefined;
  }
  const count = (...labels: string[]): number =>
    tokens.filter(({ type }) => labels.includes(type.label)).length;
  const surplus = count("}") - count("{", "${");
  if (surplus === 0) return undefined;

  const indentOf = (line: number): number => lines[line - 1]?.search(/\S/) ?? 0;
  const open: { line: number; indent: number }[] = [];
  let line = 0;
  let indent = 0;
  for (const [index, { type, loc }] of tokens.entries()) {
    const startsLine = loc?.start.line !== line;
    line = loc?.start.line ?? line;
    if (startsLine) indent = indentOf(line);
    if (OPENERS.includes(type.label)) open.push({ line, indent });
    if (!CLOSERS.includes(type.label)) continue;
    const opener = open.pop();
    const isBrace = opener && type.label === "}";
    const nextLine = tokens[index + 1]?.loc?.start.line ?? line;
    // A brace that ends a line of a block is out of place if the block's lines go on after it.
    const cutsShort = isBrace && opener.line < line && nextLine > line && !startsLine;
    if (surplus > 0 && cutsShort && indentOf(nextLine) > opener.indent) {
      return { type: "extra-brace", line };
    }
    const shift = isBrace && startsLine ? indent - opener.indent : 0;
    if (!opener || (surplus > 0 && shift > 0)) return { type: "extra-brace", line };
    if (surplus < 0 && shift < 0) return { type: "unclosed-brace", line: opener.line };
    // What follows a bracket that spans lines belongs to the line on which it opened.
    indent = opener.indent;
  }
  const unclosed = open.at(-1);
  return unclosed && { type: "unclosed-brace", line: unclosed.line };
}
