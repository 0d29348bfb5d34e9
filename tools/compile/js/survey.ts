/** Reads esbuild's output, from which unused code is already gone, for what it asks of its runtime. */
import type { AnyNode, Program } from "acorn";
import { full } from "acorn-walk";
import { DENO_GLOBALS, NODE_SINCE } from "./built_ins.ts";
import type { Platform } from "./platforms.ts";
import { POLYFILLS } from "./polyfills.ts";

/** What a program needs. */
export interface Survey {
  /** Statements that supply built-ins which the platform lacks. */
  polyfills: string[];
  /** What cannot be made to work. */
  obstacles: { node: AnyNode; message: string }[];
  /** Whether it reads the name of a class or function, which renaming would change. */
  readsNames: boolean;
}

/** What to say of `import(name)`. */
export const COMPUTED_IMPORT = "a bundle cannot hold an import whose name is computed; write the name out";

const ITERATOR_SOURCES = ["keys", "values", "entries", "matchAll"];

function propertyOf(node: AnyNode): string | undefined {
  const key = node.type === "MemberExpression" ? node.property : "key" in node ? node.key : undefined;
  if (key?.type === "Literal") return String(key.value);
  return key?.type === "Identifier" && !(node as { computed: boolean }).computed ? key.name : undefined;
}

/** Whether `node` is a call such as `map.values()`. Those of `Object` give arrays. */
function makesIterator(node: AnyNode): boolean {
  if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return false;
  const method = propertyOf(node.callee) ?? "";
  return ITERATOR_SOURCES.includes(method) && node.arguments.length === (method === "matchAll" ? 1 : 0);
}

/** Also knows the calls of the program's generators, and the variables whose name is given to nothing but iterators. */
function iteratorTest(nodes: AnyNode[]): (node: AnyNode) => boolean {
  const values = new Map<string, (AnyNode | undefined)[]>();
  const give = (target: AnyNode | null | undefined, value?: AnyNode | null): void => {
    if (target?.type === "Identifier") values.set(target.name, [...values.get(target.name) ?? [], value ?? undefined]);
  };
  for (const node of nodes) {
    if (node.type === "VariableDeclarator") give(node.id, node.init);
    else if (node.type === "AssignmentExpression") give(node.left, node.right);
    else if (node.type === "FunctionDeclaration") give(node.id, node);
    if ("params" in node) node.params.forEach((parameter) => give(parameter));
  }
  const isAlways = (node: AnyNode, test: (value: AnyNode) => boolean): boolean =>
    node.type === "Identifier" && (values.get(node.name)?.every((value) => value && test(value)) ?? false);
  const isMade = (node: AnyNode): boolean =>
    makesIterator(node) ||
    (node.type === "CallExpression" && isAlways(node.callee, (value) => "generator" in value && value.generator));
  return (node) => isMade(node) || isAlways(node, isMade);
}

/** The names under which {@linkcode NODE_SINCE} might list what `node` uses. */
function namesUsedBy(node: AnyNode, isIterator = makesIterator): string[] {
  if (node.type === "Identifier") return [node.name];
  if (node.type !== "MemberExpression") return [];
  const { object } = node;
  const property = propertyOf(node);
  const owner = isIterator(object) ? "iterator" : object.type === "Identifier" ? object.name : "";
  return [owner === "globalThis" ? `${property}` : owner && `${owner}.${property}`, `.${property}`];
}

/** Lists what `program` needs of `platform`. `moduleAt` tells the modules of two nodes apart. */
export function survey(program: Program, platform: Platform, moduleAt: (node: AnyNode) => unknown): Survey {
  const nodes: AnyNode[] = [];
  full(program, (node) => nodes.push(node as AnyNode));
  const { own, callables } = definitions(nodes);
  /** A module that asks whether something exists, with `typeof` or of `globalThis`, is taken to cope without it. */
  const tests = nodes.flatMap((node): AnyNode[] => {
    if (node.type === "MemberExpression") return (node.object as { name?: string }).name === "globalThis" ? [node] : [];
    if (node.type !== "UnaryExpression" || node.operator !== "typeof") return [];
    return node.argument.type === "MemberExpression" ? [node.argument, node.argument.object] : [node.argument];
  });
  const isTested = (name: string, use: AnyNode): boolean =>
    tests.some((test) => namesUsedBy(test).includes(name) && moduleAt(test) === moduleAt(use));
  /** So is one that names Node's `global`, as in `isNode() ? global : self`. */
  const awareOfNode = new Set(
    nodes.filter((node) => node.type === "Identifier" && node.name === "global").map(moduleAt),
  );
  const called = new Set<AnyNode>(
    nodes.flatMap((node) => node.type === "CallExpression" && !node.optional ? [node.callee] : []),
  );

  const topLevel = new Set<AnyNode>(
    program.body.flatMap((node): AnyNode[] => node.type === "VariableDeclaration" ? node.declarations : [node]),
  );
  /** A function that is nested in one module cannot be what another module means by its name. */
  const isCallable = (name: string, use: AnyNode): boolean =>
    (callables.get(name) ?? []).some((callable) => topLevel.has(callable) || moduleAt(callable) === moduleAt(use));

  const isIterator = iteratorTest(nodes);
  const polyfills = new Set<string>();
  const obstacles: Survey["obstacles"] = [];
  let readsNames = false;
  for (const node of nodes) {
    if (node.type === "ImportExpression" && node.source.type !== "Literal") {
      obstacles.push({ node, message: COMPUTED_IMPORT });
    } else if (node.type === "MetaProperty" && node.meta.name === "import") {
      obstacles.push({ node, message: "a bundle has no files around it; of import.meta, only import.meta.main works" });
    } else if (node.type === "MemberExpression" && propertyOf(node) === "name") {
      const { object } = node;
      readsNames ||= object.type === "MetaProperty" || propertyOf(object) === "constructor" ||
        (object.type === "Identifier" && isCallable(object.name, node));
    }
    for (const name of namesUsedBy(node, isIterator)) {
      const [since, polyfill] = [NODE_SINCE.get(name) ?? 0, POLYFILLS.get(name)];
      const isDenos = !platform.hasDeno && platform.node < Infinity && DENO_GLOBALS.includes(name);
      if (since <= platform.node && !isDenos) continue;
      if (polyfill) {
        if (name[0] === "." || !own.has(name)) polyfills.add(polyfill);
        continue;
      }
      // `globalThis.x` is how code looks for what may be missing, and a method that is not called does no harm.
      const isUse = name[0] === "." ? called.has(node) : node.type === "Identifier" || name.includes(".");
      if (!isUse || own.has(name) || isTested(name, node)) continue;
      if (name === "self" && awareOfNode.has(moduleAt(node))) continue;
      const history = since < Infinity ? `, which came with Node ${since}` : "";
      const advice = isDenos ? "; use node:fs and node:process, or --target deno" : history;
      obstacles.push({
        node,
        message: `${platform.runtime} has no ${name.replace(/^\..*|^iterator.*/, "$&()")}${advice}`,
      });
    }
  }
  return { polyfills: [...polyfills], obstacles, readsNames };
}

/**
 * The variables (`name`) and properties (`.name`) that the program defines, and the declarations of its classes and
 * functions. Scopes do not matter to the former, because esbuild renames any variable that shares its name with a
 * global in use.
 */
function definitions(nodes: AnyNode[]): { own: Set<string>; callables: Map<string, AnyNode[]> } {
  const own = new Set<string>();
  const callables = new Map<string, AnyNode[]>();
  const declare = (pattern: AnyNode | null | undefined): void => {
    if (pattern?.type === "Identifier") own.add(pattern.name);
    else if (pattern?.type === "ObjectPattern") {
      pattern.properties.forEach((part) => declare("value" in part ? part.value : part));
    } else if (pattern?.type === "ArrayPattern") pattern.elements.forEach(declare);
    else if (pattern?.type === "AssignmentPattern") declare(pattern.left);
    else if (pattern?.type === "RestElement") declare(pattern.argument);
  };
  for (const node of nodes) {
    if ("id" in node) declare(node.id);
    if ("params" in node) node.params.forEach(declare);
    if ("param" in node) declare(node.param);
    if (node.type === "ImportDeclaration") node.specifiers.forEach(({ local }) => declare(local));
    if ("key" in node) own.add(`.${propertyOf(node)}`);
    if (node.type === "AssignmentExpression") own.add(`.${propertyOf(node.left)}`);
    const value = node.type === "VariableDeclarator" ? node.init : node;
    if ("id" in node && node.id?.type === "Identifier" && /Function|Class/.test(value?.type ?? "")) {
      callables.set(node.id.name, [...callables.get(node.id.name) ?? [], node]);
    }
  }
  return { own, callables };
}
