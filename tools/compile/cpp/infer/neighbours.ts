/**
 * Comparisons such as `a[i + 1] - a[i] > 0`, which loops often make once too many. The read past the end gives NaN,
 * which is neither less than, greater than nor equal to anything.
 */
import { type Expression, type ExpressionOf, type Item, mayWrite } from "../syntax/tree.ts";
import type { Frame } from "./frame.ts";
import { not, operator, type Term } from "./terms.ts";
import { BOOLEAN, only } from "./types.ts";

type Read = ExpressionOf<"index">;

/** The operands of `expression`, if it gives NaN whenever one of them is undefined or NaN. */
function arithmeticOperands(expression: Item): Item[] {
  if (expression.kind === "binary" && /^[-+*/%]$/.test(expression.operator)) return [expression.left, expression.right];
  if (expression.kind === "unary" && expression.operator === "-") return [expression.operand];
  if (expression.kind !== "call" || expression.callee.kind !== "member") return [];
  const { object, name } = expression.callee;
  const isMath = object.kind === "builtin" && object.path === "Math";
  return isMath && /^(abs|min|max|floor|ceil|sqrt|sign)$/.test(name) ? expression.items : [];
}

/** What `expression` computes with, or itself if it is not arithmetic. */
function leavesOf(expression: Item): Item[] {
  const operands = arithmeticOperands(expression);
  return operands.length ? operands.flatMap(leavesOf) : [expression];
}

function hasOffset({ index }: Read): boolean {
  return index.kind === "binary" && (index.operator === "+" || index.operator === "-");
}

/** The term that `compare` makes of `comparison`, behind a test of its reads if one of them is of a neighbour. */
export function guardReads(frame: Frame, comparison: ExpressionOf<"binary">, compare: () => Term): Term {
  const { left, right, place } = comparison;
  const sums = [left, right].filter((side) => arithmeticOperands(side).length);
  const reads = sums.flatMap(leavesOf).filter((leaf) => leaf.kind === "index");
  const isGuarded = reads.some(hasOffset) && !frame.analysis.mode.isUnchecked &&
    ![left, right].flatMap(leavesOf).some(mayWrite) && sums.every((side) => only(frame.infer(side).type, "number"));
  if (!isGuarded) return compare();
  const nothing: Expression = { kind: "constant", value: undefined, place };
  const isInside = reads.map((read) =>
    frame.infer({ kind: "binary", operator: "!==", left: read, right: nothing, place })
  )
    .reduce((all, test) => operator("&&", BOOLEAN, all, test));
  const test = frame.attempt(compare);
  return comparison.operator[0] === "!"
    ? operator("||", BOOLEAN, not(isInside), test)
    : operator("&&", BOOLEAN, isInside, test);
}
