// Finds where an `await` may have been forgotten. Whether a call gives a promise, and whether one that
// is passed on gets read somewhere, only the run can tell: see `Monitor`.
import type { AnyNode, CallExpression, Function as FunctionNode, Program } from "acorn";
import { full, fullAncestor } from "acorn-walk";

/** The method of `Monitor` that the result of an expression is handed to. */
export type Watch = "tested" | "passed" | "droppedWork" | "droppedPause" | "awaitedTimer";

type Use = "value" | "promise" | "other";
/** A node, and then what encloses it, from the inside out. */
type Place = [node: AnyNode, ...around: AnyNode[]];

const PROMISE_METHODS = ["then", "catch", "finally"];
const BODY_READERS = ["json", "text"];
/** A claim lapses anyway, and a consumer is set up at once. */
const SAFE_TO_DROP = ["delete", "consume"];

/** `supplied` names the functions and objects that the code is given. */
export function watchedCalls(tree: Program, supplied: string[]): Map<AnyNode, Watch> {
  const outline = new Outline(tree, supplied);
  const watched = new Map<AnyNode, Watch>();
  for (const place of outline.places) {
    const watch = outline.watchFor(place);
    if (watch) watched.set(place[0], watch);
  }
  return watched;
}

class Outline {
  readonly places: Place[] = [];
  /** The code's own, by name. */
  readonly #functions = new Map<string, FunctionNode>();

  constructor(
    tree: Program,
    readonly supplied: string[],
  ) {
    fullAncestor(tree, (node, _, ancestors) => {
      const [name, value] =
        node.type === "VariableDeclarator" ? [node.id, node.init] : ["id" in node && node.id, node];
      if (name && name.type === "Identifier" && value && "params" in value) {
        this.#functions.set(name.name, value);
      }
      if (!/^(Identifier|CallExpression|NewExpression)$/.test(node.type)) return;
      const outwards = (ancestors as AnyNode[]).toReversed();
      this.places.push(outwards.filter(({ type }) => type !== "ParenthesizedExpression") as Place);
    });
  }

  watchFor(place: Place): Watch | undefined {
    const [node, parent] = place;
    const isDropped = parent?.type === "ExpressionStatement";
    if (node.type === "NewExpression") {
      return isDropped && this.#isPause(node) ? "droppedPause" : undefined;
    }
    if (node.type !== "CallExpression" || isInsideChain(place)) return undefined;
    const [name, method] = calleeOf(node);
    const own = this.#functions.get(name);
    const isSupplied = !own && this.supplied.includes(name);
    if (parent?.type === "AwaitExpression") {
      return name === "setTimeout" ? "awaitedTimer" : undefined;
    }
    if (isDropped) {
      if (own && !method && this.#isPause(own)) return "droppedPause";
      const isWork = isSupplied && ![...SAFE_TO_DROP, ...PROMISE_METHODS].includes(method);
      return isWork ? "droppedWork" : undefined;
    }
    if (isReturnedBeforeFinally(place)) return "droppedWork";
    // Any other call may give a promise that is rightly tested, as a cache of them does.
    const isAsync = isSupplied || own?.async || BODY_READERS.includes(method);
    const uses = isAsync ? this.#uses(place, new Set()) : [];
    return uses.includes("value") && !uses.includes("promise") ? "tested" : "passed";
  }

  /** It starts a timer, and does no other work. */
  #isPause(node: AnyNode | FunctionNode): boolean {
    const names = new Set<string>();
    const visit = (inner: AnyNode | FunctionNode): void =>
      full(inner, (part) => {
        if (part.type !== "Identifier" || names.has(part.name)) return;
        names.add(part.name);
        const own = this.#functions.get(part.name);
        if (own) visit(own);
      });
    visit(node);
    return names.has("setTimeout") && !this.supplied.some((name) => names.has(name));
  }

  /** Follows a value into variables, and into the parameters of the code's own functions. */
  #uses([node, parent, , scope]: Place, followed: Set<AnyNode>): Use[] {
    const follow = (name: AnyNode | undefined, from: number, to: number): Use[] => {
      if (!name || followed.has(name)) return [];
      if (name.type !== "Identifier") return [name.type === "ObjectPattern" ? "value" : "other"];
      followed.add(name);
      const isIt = ([other]: Place): boolean =>
        other.type === "Identifier" &&
        other.name === name.name &&
        other.start >= from &&
        other.start < to;
      return this.places.filter(isIt).flatMap((place) => this.#uses(place, followed));
    };
    if (parent?.type === "VariableDeclarator") {
      return follow(parent.id, parent.end, scope?.end ?? 0);
    }
    if (parent?.type === "CallExpression") {
      const own = this.#functions.get(calleeOf(parent)[0]);
      const index = parent.arguments.findIndex(({ end }) => end >= node.end);
      if (own) return follow(own.params[index], own.body.start, own.end);
    }
    return [use(node, parent)];
  }
}

/** `store.get(…)` gives `store` and `get`. What is absent is empty. */
function calleeOf({ callee }: CallExpression): [name: string, method: string] {
  const nameOf = (node: AnyNode): string => (node.type === "Identifier" ? node.name : "");
  return callee.type === "MemberExpression"
    ? [nameOf(callee.object), nameOf(callee.property)]
    : [nameOf(callee), ""];
}

/** Wrapping the first call of `a?.b().c` would end the chain there, and change its meaning. */
function isInsideChain([node, ...around]: Place): boolean {
  const isRest = ({ type, start, end }: AnyNode): boolean =>
    type === "ChainExpression" && start === node.start && end > node.end;
  return around.some(isRest);
}

/** The `finally` runs at once, and may free a lock while the work goes on. */
function isReturnedBeforeFinally([node, ...around]: Place): boolean {
  const edge = around.find(
    (outer) => "params" in outer || (outer.type === "TryStatement" && outer.finalizer),
  );
  const isInTry = edge?.type === "TryStatement" && node.end <= edge.block.end;
  return isInTry && around[0]?.type === "ReturnStatement";
}

function use(node: AnyNode, parent: AnyNode | undefined): Use {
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
      return node.end <= parent.left.end ? "value" : "other";
    case "ConditionalExpression":
      return node.end <= parent.test.end ? "value" : "other";
    case "BinaryExpression":
    case "IfStatement":
    case "WhileStatement":
    case "ForOfStatement":
    case "SpreadElement":
      return "value";
    default:
      return "other";
  }
}
