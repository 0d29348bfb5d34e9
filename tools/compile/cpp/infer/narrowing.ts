/** What a condition tells of the kinds of the variables that it tests. Only those that never change are narrowed. */
import {
  childrenOf,
  contains,
  type Expression,
  type Item,
  type Node,
  type Statement,
  storesTo,
  type Variable,
} from "../syntax/tree.ts";
import { type Range, SAFE } from "./ranges.ts";
import type { Term } from "./terms.ts";
import { type Atom, Grade, isNullish, isPrimitive, only } from "./types.ts";

/** A variable, and the kinds that it may have. */
export type Fact = [Variable, (atom: Atom) => boolean];

/** What `typeof` gives for a kind. */
export function typeName(atom: Atom): string {
  return atom.kind === "function" || (atom.kind !== "null" && isPrimitive(atom)) ? atom.kind : "object";
}

/** What is known where `test` has been found true, or if not `holds` false. */
export function factsOf(test: Expression, holds: boolean): Fact[] {
  const fact = (subject: Item | undefined, passes: (atom: Atom) => boolean): Fact[] =>
    subject?.kind === "variable" && !subject.variable.reassigned ? [[subject.variable, passes]] : [];
  switch (test.kind) {
    case "variable":
      return fact(test, (atom) => holds ? !isNullish(atom) : isPrimitive(atom));
    case "unary":
      return test.operator === "!" ? factsOf(test.operand, !holds) : [];
    case "logical":
      return test.operator === (holds ? "&&" : "||")
        ? [...factsOf(test.left, holds), ...factsOf(test.right, holds)]
        : [];
    case "call": {
      const { callee, items } = test;
      const isArrayTest = callee.kind === "member" && callee.name === "isArray" && callee.object.kind === "builtin";
      return isArrayTest ? fact(items[0], ({ kind }) => (kind === "array") === holds) : [];
    }
    case "binary": {
      const { left, operator, right } = test;
      if (!/^[=!]==?$/.test(operator) || right.kind !== "constant") return [];
      const isEqual = holds === (operator[0] === "=");
      if (left.kind === "unary" && left.operator === "typeof") {
        // A built-in such as `process` is kept as a function, though it may be an object.
        return fact(
          left.operand,
          (atom) =>
            atom.kind === "function"
              ? right.value !== "function" || isEqual
              : (typeName(atom) === right.value) === isEqual,
        );
      }
      if (right.value !== undefined && right.value !== null) return [];
      return fact(
        left,
        (atom) => (operator.length === 2 ? isNullish(atom) : atom.kind === `${right.value}`) === isEqual,
      );
    }
  }
  return [];
}

/** Whether an expression depends on the process's arguments, its environment or its files. */
export function asksEnvironment(test: Expression): boolean {
  return contains(
    test,
    (node) =>
      node.kind === "variable"
        ? node.variable.asksEnvironment
        : node.kind === "member" && /^(env|argv|existsSync)$/.test(node.name),
  );
}

/** A loop's counter, and the values that it may have in the loop's body and step. */
export type Bound = [Variable, Range];

/** The counter of a loop such as `for (let i = 0; i < n; i++)`, which only the step changes. `test` is the loop's. */
export function boundOf(loop: Statement & { kind: "loop" }, test: Term): Bound[] {
  const counter = loop.test?.kind === "binary" && loop.test.left.kind === "variable" && loop.test.left.variable;
  if (!counter || counter.scope !== loop.scope || test.kind !== "operator" || !/^[<>]=?$/.test(test.operator)) {
    return [];
  }
  const [value, limit] = test.operands.map(({ type }) => only(type, "number"));
  const changes = (node?: Node): boolean => storesTo(node, counter);
  const isSteady = changes(loop.step) && !counter.isChangedInside &&
    ![...childrenOf(loop.step!), loop.test!, ...loop.block.body].some((node) => contains(node, changes));
  if (!isSteady || value?.grade !== Grade.Whole || limit?.grade !== Grade.Whole) return [];
  const gap = test.operator.length === 1 ? 1n : 0n;
  return [[
    counter,
    test.operator[0] === "<" ? { lo: SAFE.lo, hi: limit.hi - gap } : { lo: limit.lo + gap, hi: SAFE.hi },
  ]];
}
