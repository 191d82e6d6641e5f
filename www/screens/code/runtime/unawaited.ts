// Finds a forgotten `await`: a call whose promise is tested, compared or read as if it were the value.
import type { AnyNode, Program } from "acorn";
import { fullAncestor } from "acorn-walk";

type Use = "value" | "promise" | "other";

const PROMISE_METHODS = ["then", "catch", "finally"];

/** The calls to one of `names`, or to its methods, whose result is only ever used as a value. */
export function unawaitedCalls(tree: Program, names: string[]): Set<AnyNode> {
  const places: AnyNode[][] = [];
  fullAncestor(tree, (node, _, ancestors) => {
    if (node.type !== "Identifier" && node.type !== "CallExpression") return;
    const outwards = (ancestors as AnyNode[]).toReversed();
    places.push(outwards.filter(({ type }) => type !== "ParenthesizedExpression"));
  });

  const usesOf = ([call, parent, , scope]: AnyNode[]): Use[] => {
    if (parent?.type !== "VariableDeclarator") return [use(call, parent)];
    const { id } = parent;
    if (id.type !== "Identifier") return ["value"];
    const isLater = ({ start }: AnyNode): boolean =>
      start > parent.end && start < (scope?.end ?? 0);
    return places
      .filter(([node]) => node?.type === "Identifier" && node.name === id.name && isLater(node))
      .map(([node, user]) => use(node, user));
  };

  const calls = new Set<AnyNode>();
  for (const place of places) {
    const [call] = place;
    if (call?.type !== "CallExpression") continue;
    const callee = call.callee.type === "MemberExpression" ? call.callee.object : call.callee;
    if (callee.type !== "Identifier" || !names.includes(callee.name)) continue;
    const uses = usesOf(place);
    if (uses.includes("value") && !uses.includes("promise")) calls.add(call);
  }
  return calls;
}

function use(node: AnyNode | undefined, parent: AnyNode | undefined): Use {
  switch (parent?.type) {
    case "AwaitExpression":
      return "promise";
    case "MemberExpression":
      return "name" in parent.property && PROMISE_METHODS.includes(parent.property.name)
        ? "promise"
        : "value";
    case "UnaryExpression":
      return parent.operator === "!" ? "value" : "other";
    case "LogicalExpression":
      return node && node.end <= parent.left.end ? "value" : "other";
    case "ConditionalExpression":
      return node && node.end <= parent.test.end ? "value" : "other";
    case "BinaryExpression":
    case "IfStatement":
    case "WhileStatement":
    case "ForOfStatement":
      return "value";
    default:
      return "other";
  }
}
