// Rewrites the learner's code so that it reports to a `Monitor`: which line it is on, how much work
// it has done, and every error, even one that it goes on to catch. Stack traces could not do this:
// WebKit's have no lines for evaluated code.
import type { AnyNode, BlockStatement, Expression, Program as Tree } from "acorn";
import { full } from "acorn-walk";
import { EditedText } from "./edited-text";
import type { Monitor } from "./monitor";
import { read, Unusable } from "./syntax";
import { watchedCalls } from "./unawaited";

/** Top-level names, each read when it is asked for. `default` is the default export. */
export type Names = Record<string, () => unknown>;

export interface Program {
  /** As it is evaluated. */
  text: string;
  /** Evaluates the code with these globals. `expose` is called before its first line runs. */
  run(globals: object, monitor: Monitor, expose: (names: Names) => void): Promise<void>;
}

/** Shows an error to this method of the monitor, and lets it go on. */
const rethrow = (watch = "saw"): string => `}catch($$error){throw $$.${watch}($$error,$$line)}`;

/** Throws `Unusable`. The code runs in strict mode, like a module. */
export function compile(code: string, wanted: string[]): Program {
  const { source, tree } = read(code);
  const output = new EditedText(source);
  const locals = new Map(wanted.map((name) => [name, name]));
  removeModuleSyntax(tree, output, locals);
  const watched = watchedCalls(tree, wanted);
  // Children come first, so each node's additions go around theirs.
  full(tree, (node) => {
    instrument(node, output);
    const watch = watched.get(node);
    if (watch) output.open(node.start, `$$.${watch}(`).close(node.end, `,${lineOf(node)})`);
  });

  // Most of these names are never declared, and an error for each would slow every run.
  const names = [...locals].map(
    ([name, local]) => `${JSON.stringify(name)}:()=>typeof ${local}=="undefined"?void 0:${local}`,
  );
  // Only inside a block are two functions of one name an error, so the body gets a function.
  const body = `(async()=>{$$expose({${names}});${output}\n})().catch(e=>{throw $$.saw(e,$$line)})`;
  const text = `with($$globals)return(($$,$$expose)=>{"use strict";let $$line=1;return${body}})`;
  try {
    const bind = new Function("$$globals", text);
    return { text, run: (globals, monitor, expose) => bind(globals)(monitor, expose) };
  } catch (error) {
    // The parser knows some syntax that this browser does not.
    throw new Unusable({ type: "syntax", message: (error as Error).message, line: null });
  }
}

const lineOf = (node: AnyNode): number => node.loc?.start.line ?? 1;

function removeModuleSyntax(tree: Tree, output: EditedText, locals: Map<string, string>): void {
  for (const node of tree.body) {
    if ("source" in node && node.source) throw new Unusable({ type: "module", line: lineOf(node) });
    if (node.type === "ExportNamedDeclaration") {
      output.replace(node.start, node.declaration?.start ?? node.end, ";");
      for (const { local, exported } of node.specifiers) {
        if ("name" in local && "name" in exported) locals.set(exported.name, local.name);
      }
    } else if (node.type === "ExportDefaultDeclaration") {
      const { declaration } = node;
      const id = declaration.type === "FunctionDeclaration" ? declaration.id : undefined;
      output.replace(node.start, declaration.start, id ? ";" : "const $$default=");
      output.open(node.end, ";");
      locals.set("default", id?.name ?? "$$default");
    }
  }
}

function instrument(node: AnyNode, output: EditedText): void {
  const line = lineOf(node);
  const wrap = (inner: AnyNode, before: string, after: string): void => {
    output.open(inner.start, before).close(inner.end, after);
  };
  const guard = (block: BlockStatement, before: string, watch?: string): void => {
    output.close(block.start + 1, `${before}try{`).open(block.end - 1, rethrow(watch));
  };
  const at = (statement: AnyNode): string => `;$$line=$$.line=${lineOf(statement)};`;
  const mark = (statement: AnyNode): void => void output.open(statement.start, at(statement));

  switch (node.type) {
    case "Program":
    case "BlockStatement":
      node.body.forEach(mark);
      break;
    case "SwitchCase":
      node.consequent.forEach(mark);
      break;
    case "IfStatement":
      wrap(node.consequent, `{${at(node.consequent)}`, "}");
      if (node.alternate) wrap(node.alternate, `{${at(node.alternate)}`, "}");
      break;
    case "ForStatement":
    case "ForInStatement":
    case "ForOfStatement":
    case "WhileStatement":
    case "DoWhileStatement":
      wrap(node.body, `{$$.work(${line})${at(node.body)}`, "}");
      break;
    case "FunctionDeclaration":
    case "FunctionExpression":
    case "ArrowFunctionExpression": {
      const enter = `let $$line=$$.line=${lineOf(node.body)};$$.work(${line});`;
      if (node.body.type === "BlockStatement") guard(node.body, enter);
      else wrap(node.body, `{${enter}try{return(`, `)${rethrow()}}`);
      break;
    }
    case "TryStatement":
      guard(node.block, "", node.handler ? "caught" : "saw");
      break;
    case "NewExpression":
    case "CallExpression":
      if (isErrorClass(node.callee as Expression)) wrap(node, "$$.meant(", `,${line})`);
      break;
    case "ThrowStatement": {
      // A class of the code's own may have any name.
      const { argument } = node;
      if (argument.type === "NewExpression" && !isErrorClass(argument.callee)) {
        wrap(argument, "$$.meant(", `,${line})`);
      }
      break;
    }
    case "MetaProperty":
      if (node.meta.name === "import") output.replace(node.start, node.end, "$$.meta");
      break;
    case "ImportExpression":
      output.replace(node.start, node.start + "import".length, "require");
      break;
  }
}

function isErrorClass(callee: Expression): boolean {
  return callee.type === "Identifier" && /^[A-Z]\w*Error$|^Error$/.test(callee.name);
}
