/** Node's own stack holds some ten thousand calls. Where the judge gives no larger one, a bundle makes its own. */
import type { AnyNode, Function as FunctionNode, Program } from "acorn";
import { ancestor, fullAncestor } from "acorn-walk";

/** Windows counts all of a stack as used. The last three leave 64 MB of a limit of 256, 512 and 1024. */
const USUAL_MEGABYTES = [64, 128, 192, 448, 960];
const DIRECTIVE = /^\s*\/\/ podium: stack (\d+)\b/m;
/** A program that sees to its own threads or stack, or that does what only the main thread may. */
const NEEDS_MAIN_THREAD = /["'`](node:)?(worker_threads|child_process|cluster)["'`]|\bchdir\(|["'`]SIG[A-Z]+["'`]/;
const BUILT_IN_METHODS = new Set(
  [Array.prototype, Map.prototype, Set.prototype, String.prototype, Math, console].flatMap(Object.getOwnPropertyNames),
);

function nameOf(node: AnyNode | null | undefined): string | undefined {
  if (node?.type === "MemberExpression") return `.${nameOf(node.property)}`;
  return node?.type === "Identifier" || node?.type === "PrivateIdentifier" ? node.name : undefined;
}

/** The name that `parent` stores a value under: `name`, or `.name` for a property. */
function holderOf(parent: AnyNode): string | undefined {
  if ("key" in parent) return `.${nameOf(parent.key)}`;
  if (parent.type === "AssignmentExpression") return nameOf(parent.left);
  return parent.type === "VariableDeclarator" ? nameOf(parent.id) : undefined;
}

/** The names by which `ancestors[at]` is called, if it is a function. */
function namesOf(ancestors: AnyNode[], at: number): (string | undefined)[] {
  const [node, parent, ...outer] = ancestors.slice(Math.max(0, at - 4), at + 1).reverse();
  if (!parent || !/Function/.test(node.type)) return [];
  const names = ["id" in node ? nameOf(node.id) : undefined, holderOf(parent)];
  // As in `const f = memoised((n) => f(n - 1))`.
  if (parent.type === "CallExpression" && parent.callee.type === "Identifier") names.push(holderOf(outer[0]));
  if (parent.type === "MethodDefinition" && parent.kind === "constructor") {
    names.push("id" in outer[1] ? nameOf(outer[1].id) : undefined, holderOf(outer[2]));
  }
  return names;
}

/** Whether a function that is handed to another calls a parameter, which may then be itself, as in `f(f, n)`. */
function passesItself(program: Program): boolean {
  const [callers, handedOn] = [[] as unknown[], new Set<unknown>()];
  ancestor(program, {
    CallExpression({ callee, arguments: values }, _, ancestors): void {
      values.forEach((value) => handedOn.add(nameOf(value) ?? value));
      const at = ancestors.findLastIndex((node) => "params" in node);
      const parameters = at < 0 ? [] : (ancestors[at] as FunctionNode).params;
      if (callee.type !== "Identifier" || !parameters.map(nameOf).includes(callee.name)) return;
      callers.push(ancestors[at], ...namesOf(ancestors as AnyNode[], at));
    },
  });
  return callers.some((caller) => handedOn.has(caller));
}

/** Whether some function may lead back to itself. It goes by names alone, and so may say yes in vain. */
function isRecursive(program: Program): boolean {
  const ownObjects = new Set<string | undefined>();
  ancestor(program, {
    NewExpression({ callee }, _, ancestors): void {
      if (!(`${nameOf(callee)}` in globalThis)) ownObjects.add(holderOf(ancestors.at(-2) as AnyNode));
    },
  });
  const uses = new Map<string, Set<string>>();
  fullAncestor(program, (node, _, ancestors) => {
    const [used, parent] = [nameOf(node), ancestors.at(-2) as AnyNode];
    if (!used || (/Function|Class/.test(parent.type) && "id" in parent && parent.id === node)) return;
    const users = ancestors.flatMap((_, at) => namesOf(ancestors as AnyNode[], at));
    if (node.type === "MemberExpression") {
      // `push(x) { this.items.push(x); }` does not call itself, but `add(x) { this.next.add(x); }` may.
      const isOwn = node.object.type === "ThisExpression" ||
        (users.includes(used) && ownObjects.has(nameOf(node.object) ?? ""));
      const isBuiltIn = BUILT_IN_METHODS.has(used.slice(1)) && !isOwn;
      if (isBuiltIn || parent.type !== "CallExpression" || parent.callee !== node) return;
    }
    for (const user of users) if (user) uses.set(user, (uses.get(user) ?? new Set()).add(used));
  });
  const finished = new Map<string, boolean>();
  const leadsBack = (name: string): boolean => {
    if (finished.has(name)) return !finished.get(name);
    finished.set(name, false);
    const found = [...uses.get(name) ?? []].some(leadsBack);
    finished.set(name, true);
    return found;
  };
  return passesItself(program) || [...uses.keys()].some(leadsBack);
}

/** The megabytes of each stack that the linked `code` should try: what `entry` asks for, or the usual if it recurses. */
export function stacksFor(entry: string, code: string, program: Program): number[] {
  const asked = DIRECTIVE.exec(entry)?.[1];
  if (asked !== undefined) return Number(asked) > 0 ? [Number(asked)] : [];
  return !NEEDS_MAIN_THREAD.test(code) && isRecursive(program) ? USUAL_MEGABYTES : [];
}
