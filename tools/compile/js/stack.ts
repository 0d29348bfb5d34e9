/** Node's own stack holds some ten thousand calls. Where the judge gives no larger one, a bundle makes its own. */
import type { AnyNode, Program } from "acorn";
import { fullAncestor } from "acorn-walk";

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

/** The names by which a function is called: `name`, or `.name` for a method. */
function namesOf(node: AnyNode, parent: AnyNode | undefined): (string | undefined)[] {
  if (!parent || !/Function/.test(node.type)) return [];
  const held = "key" in parent ? `.${nameOf(parent.key)}` : "left" in parent ? nameOf(parent.left) : undefined;
  return ["id" in node ? nameOf(node.id) : undefined, parent.type === "VariableDeclarator" ? nameOf(parent.id) : held];
}

/** Whether some function may lead back to itself. It goes by names alone, and so may say yes in vain. */
function isRecursive(program: Program): boolean {
  const uses = new Map<string, Set<string>>();
  fullAncestor(program, (node, _, ancestors) => {
    const [used, parent] = [nameOf(node as AnyNode), ancestors.at(-2) as AnyNode];
    if (
      !used || (parent.type === "FunctionDeclaration" || parent.type === "FunctionExpression") && parent.id === node
    ) return;
    if (node.type === "MemberExpression") {
      // `push(x) { this.items.push(x); }` does not call itself.
      const isBuiltIn = BUILT_IN_METHODS.has(used.slice(1)) && node.object.type !== "ThisExpression";
      if (isBuiltIn || parent.type !== "CallExpression" || parent.callee !== node) return;
    }
    for (const user of ancestors.flatMap((one, i) => namesOf(one as AnyNode, ancestors[i - 1] as AnyNode))) {
      if (user) uses.set(user, (uses.get(user) ?? new Set()).add(used));
    }
  });
  const finished = new Map<string, boolean>();
  const leadsBack = (name: string): boolean => {
    if (finished.has(name)) return !finished.get(name);
    finished.set(name, false);
    const found = [...uses.get(name) ?? []].some(leadsBack);
    finished.set(name, true);
    return found;
  };
  return [...uses.keys()].some(leadsBack);
}

/** The megabytes of each stack that the linked `code` should try: what `entry` asks for, or the usual if it recurses. */
export function stacksFor(entry: string, code: string, program: Program): number[] {
  const asked = DIRECTIVE.exec(entry)?.[1];
  if (asked !== undefined) return Number(asked) > 0 ? [Number(asked)] : [];
  return !NEEDS_MAIN_THREAD.test(code) && isRecursive(program) ? USUAL_MEGABYTES : [];
}
