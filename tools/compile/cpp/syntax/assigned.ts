/** Definite assignment: which variables and fields may be read while they are still undefined. */
import { childrenOf, type FunctionNode, type Node, type Variable } from "./tree.ts";

/** Variables, and fields of `this` by name. After a jump it is undefined, since nothing can be read there. */
type Assigned = Set<Variable | string> | undefined;

function common(a: Assigned, b: Assigned): Assigned {
  return a && b ? a.intersection(b) : a ?? b;
}

/**
 * Sets `maybeUnset` on the variables of `node` that start without a value, and for a constructor works out which
 * fields it initialises. `readInside` gives the variables that a nested function mentions.
 */
export function findUnsetReads(node: FunctionNode, readInside: (inner: FunctionNode) => Set<Variable>): void {
  const unset = new Set<Variable>();
  const readEarly = new Set<string>();
  let leaked = false;
  let atReturn: Assigned;
  const isSelf = (inner: Node): boolean => inner.kind === "variable" && inner.variable === node.self;
  const read = (variable: Variable, assigned: Set<Variable | string>): void => {
    if (variable === node.self) leaked = true;
    const startsUnset = variable.hoisted || unset.has(variable);
    if (variable.scope.owner === node && startsUnset && !assigned.has(variable)) variable.maybeUnset = true;
  };
  const all = (nodes: (Node | undefined)[], assigned: Assigned): Assigned =>
    nodes.reduce((now, next) => visit(next, now), assigned);
  const visit = (inner: Node | undefined, assigned: Assigned): Assigned => {
    if (!inner || !assigned) return assigned;
    switch (inner.kind) {
      case "variable":
        read(inner.variable, assigned);
        return assigned;
      case "function":
        for (const variable of readInside(inner.node)) read(variable, assigned);
        return assigned;
      case "declare":
        if (!inner.value) unset.add(inner.variable);
        return visit(inner.value, assigned)?.union(
          new Set(inner.value && inner.variable.hoisted ? [inner.variable] : []),
        );
      case "member":
        if (!isSelf(inner.object)) break;
        if (!assigned.has(inner.name)) {
          readEarly.add(inner.name);
          leaked = true;
        }
        return assigned;
      case "call":
        if (inner.callee.kind === "member" && isSelf(inner.callee.object)) leaked = true;
        break;
      case "super":
        if (inner.member) break;
        return all(inner.items, assigned);
      case "assign": {
        const { target } = inner;
        const isField = target.kind === "member" && isSelf(target.object);
        if (target.kind !== "variable" && !isField) break;
        const after = visit(inner.value, assigned);
        if (target.kind === "variable") return after?.union(new Set([target.variable]));
        inner.initialises = !leaked;
        return leaked ? after : after?.union(new Set([target.name]));
      }
      case "logical": {
        const after = visit(inner.left, assigned);
        visit(inner.right, after);
        return after;
      }
      case "conditional":
      case "if": {
        const after = visit(inner.test, assigned);
        const branches = [inner.then, inner.otherwise].map((branch) =>
          all(branch && "body" in branch ? branch.body : [branch], after)
        );
        return common(branches[0], branches[1]);
      }
      case "loop": {
        const after = all([...inner.start, inner.testsLast ? undefined : inner.test], assigned);
        for (const part of [inner.block.body, [inner.step], [inner.test]]) all(part, after);
        return after;
      }
      case "each": {
        const after = visit(inner.source, assigned);
        all(inner.block.body, after);
        return after;
      }
      case "switch": {
        const after = visit(inner.value, assigned);
        for (const { test, body } of inner.cases) all([test, ...body], after);
        return after;
      }
      case "try":
        for (const block of [inner.block, inner.handler, inner.finalizer]) all(block?.body ?? [], assigned);
        return assigned;
      case "block": {
        const after = all(inner.block.body, assigned);
        return inner.label ? assigned : after;
      }
      case "return":
        atReturn = common(atReturn, visit(inner.value, assigned));
        return undefined;
      case "throw":
      case "break":
      case "continue":
        all(childrenOf(inner), assigned);
        return undefined;
    }
    return all(childrenOf(inner), assigned);
  };
  const atEnd = all(node.body, new Set());
  const fields = [...common(atEnd, atReturn) ?? []].filter((name) => typeof name === "string");
  node.initialised = new Set(fields.filter((name) => !readEarly.has(name)));
  node.leaksThis = leaked;
}
