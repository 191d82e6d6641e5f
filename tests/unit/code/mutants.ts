// Makes every small change of a few kinds to a program, one at a time.
import { parse } from "acorn";
import { fullAncestor } from "acorn-walk";

export interface Mutant {
  /** What changed, in words that stay the same when lines move. */
  name: string;
  /** The text that replaces a range of the program, and what goes in front of the program. */
  start: number;
  end: number;
  replacement: string;
  prelude: string;
}

/** The program with the changes of these mutants, which must not overlap. */
export function mutated(code: string, changes: Mutant[]): string {
  const apply = (text, { start, end, replacement }) =>
    text.slice(0, start) + replacement + text.slice(end);
  const backwards = changes.toSorted((a, b) => b.start - a.start);
  return changes.map(({ prelude }) => prelude).join("") + backwards.reduce(apply, code);
}

const FLIPPED = {
  ...{ "===": "!==", "!==": "===", "<": ">=", ">": "<=", "<=": ">", ">=": "<" },
  ...{ "&&": "||", "||": "&&", "+": "-", "-": "+", "*": "/", "**": "*" },
};
const STATEMENTS = /^(Expression|If|Throw|Return|Break|Continue)Statement$/;

/** The store and the database, as plain variables of one process. */
const IN_MEMORY = `(() => {
  const rows = new Map();
  const live = (key) => (rows.get(String(key))?.until > Date.now() ? rows.get(String(key)) : undefined);
  const put = (key, value, { ttl = 1e9 } = {}) => void rows.set(String(key), { json: JSON.stringify(value), until: Date.now() + ttl * 1000 });
  const self = {
    get: async (key) => live(key)?.json && JSON.parse(live(key).json),
    has: async (key) => Boolean(live(key)?.json),
    set: async (...args) => put(...args),
    claim: async (key, options) => !live(key) && !put(key, undefined, options),
    delete: async (key) => void rows.delete(String(key)),
    entries: async () => [...rows].map(([key, { json }]) => [key, JSON.parse(json)]),
    transaction: async (work) => work({ ...self, push: (message) => queue.push(message) }),
  };
  return self;
})()`;

export function mutants(code: string): Mutant[] {
  const tree = parse(code, { ecmaVersion: "latest", sourceType: "module", preserveParens: true });
  const text = (node) => code.slice(node.start, node.end);
  const brief = (node) => text(node).replace(/\s+/g, " ").slice(0, 44).trim();
  const made: Mutant[] = [];
  const add = (name, { start, end }, replacement, prelude = "") => {
    const repeats = made.filter((other) => other.name.replace(/ #\d+$/, "") === name).length;
    made.push({
      name: repeats ? `${name} #${repeats + 1}` : name,
      ...{ start, end, replacement, prelude },
    });
  };

  fullAncestor(tree, (node, _, ancestors) => {
    const parent = ancestors.at(-2);
    if (STATEMENTS.test(node.type)) add(`drop ${brief(node)}`, node, ";");
    if (node.test && /^(If|Conditional|While)/.test(node.type)) {
      add(`negate ${brief(node.test)}`, node.test, `!(${text(node.test)})`);
    }
    if (node.type === "AwaitExpression") {
      add(`no await on ${brief(node.argument)}`, node, text(node.argument));
    }
    if (node.type === "ReturnStatement" && node.argument) {
      add(`no return of ${brief(node.argument)}`, node, `(${text(node.argument)});`);
    }
    if (/^(Binary|Logical)Expression$/.test(node.type) && node.operator in FLIPPED) {
      const flipped = `(${text(node.left)}) ${FLIPPED[node.operator]} (${text(node.right)})`;
      add(`${FLIPPED[node.operator]} in ${brief(node)}`, node, `(${flipped})`);
    }
    if (node.type === "Literal" && parent.key !== node) {
      for (const other of otherValues(node.value)) {
        add(`${node.raw} to ${other} in ${brief(parent)}`, node, other);
      }
    }
    if (node.type === "CallExpression" && node.arguments.length > 1) {
      const kept = node.arguments.slice(0, -1).map(text).join(", ");
      const call = { start: node.arguments[0].start, end: node.arguments.at(-1).end };
      add(`no last argument in ${brief(node)}`, call, kept);
    }
    if (node.type === "ObjectExpression" && node.properties.length > 1) {
      for (const property of node.properties) {
        add(`no ${brief(property)} in ${brief(node)}`, property, "...{}");
      }
    }
    // Each payment's own key becomes one for the whole page.
    if (
      node.type === "VariableDeclarator" &&
      node.id.name === "key" &&
      /random/i.test(text(node.init))
    ) {
      add(`share ${brief(node.id)}`, node.init, "shared", `const shared = ${text(node.init)};`);
    }
  });
  const store = /\b(idempotencyStore|store|db)\./.exec(code)?.[1];
  if (store) add(`${store} in memory`, { start: 0, end: 0 }, "", `const ${store} = ${IN_MEMORY};`);
  return made;
}

/** A status becomes one of another meaning, and any other number is off by a factor of 1,000. */
function otherValues(value: unknown): string[] {
  if (typeof value === "boolean") return [String(!value)];
  if (typeof value === "string") return [value ? '"other"' : '"7"'];
  if (typeof value !== "number") return [];
  if (value >= 400 && value < 600) return ["200"];
  if (value >= 200 && value < 300) return ["500"];
  return value === 0 ? ["1000"] : [String(value / 1000), String(value * 1000)];
}
