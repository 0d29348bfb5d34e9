/** Folds the tests whose answers the ranges or the types have come to show, and the branches on them. */
import { type Block, constant, type Fn, type Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { diverges } from "../ir/opcodes.ts";
import { isOnly, soleClosure } from "../ir/types.ts";
import { walk } from "../ir/walk.ts";
import { EXACT, isFinite, isWhole, isWithin, type Range } from "../ranges/range.ts";
import type { Ranges } from "../ranges/ranges.ts";
import { GUESSED_INT32 } from "../ranges/transfer.ts";
import { becomeAlias, becomeConstant } from "./simplify.ts";

/** Whether `a < b` always, or with `orEqual` `a ≤ b`. */
function isLess(a: Range, b: Range, orEqual: boolean): boolean {
  const areNumbers = !a.mayBeNaN && !b.mayBeNaN && (isFinite(a) || isFinite(b));
  return areNumbers && (orEqual ? a.high <= b.low : a.high < b.low);
}

function answerTo({ op, key, kinds, closure, operands }: Instruction, [a, b]: Range[]): boolean | undefined {
  const [{ type }] = operands;
  if (op === "isClosure") return type.closures.includes(closure!) ? soleClosure(type) && true : false;
  if (op === "is") return isOnly(type, kinds!) ? true : type.kinds & kinds! ? undefined : false;
  if (!a || !operands.every((operand) => operand.type.kinds === K.NUMBER)) return undefined;
  if (op === "isInteger") return isWhole(a) || undefined;
  if (op === "equal") return isLess(a, b, false) || isLess(b, a, false) ? false : undefined;
  if (op !== "compare") return undefined;
  const [less, more] = key![0] === "<" ? [a, b] : [b, a];
  return isLess(less, more, key!.length > 1) ? true : isLess(more, less, key!.length === 1) ? false : undefined;
}

/** The operand that an operation on numbers is sure to give, if there is one. */
function unchangedOperand({ op, type, operands, guesses }: Instruction, [a, b]: Range[]): Instruction | undefined {
  if (type.kinds !== K.NUMBER) return undefined;
  if (op === "toNumber" || op === "orZero") return operands[0].type.kinds === K.NUMBER ? operands[0] : undefined;
  if (op === "min" || op === "max") {
    const least = isLess(a, b, true) ? 0 : isLess(b, a, true) ? 1 : undefined;
    return least === undefined ? undefined : operands[op === "min" ? least : 1 - least];
  }
  if (!a || !isWhole(a, EXACT) || (b && !isWhole(b, EXACT))) return undefined;
  if (op === "annotate") return guesses && isWithin(a, GUESSED_INT32) ? operands[0] : undefined;
  if (op === "integer" || op === "usuallyFinite" || (op === "round" && !b)) return operands[0];
  const isNeutral = (i: number): boolean =>
    operands[i].op === "constant" && operands[i].constant === +(op === "multiply");
  if (op !== "add" && op !== "subtract" && op !== "multiply") return undefined;
  return isNeutral(1) ? operands[0] : op !== "subtract" && isNeutral(0) ? operands[1] : undefined;
}

/** Of two constant limits on one number, only the tighter one matters. */
function dropLooserLimit({ op, operands }: Instruction): void {
  if (op !== "min" || operands[0].op !== "min") return;
  const [[number, inner], outer] = [operands[0].operands, operands[1]];
  if (inner.op === "constant" && outer.op === "constant" && inner.constant! >= outer.constant!) operands[0] = number;
}

/** Replaces each test that has one answer, and each operation that only gives an operand. */
export function foldByRanges(fn: Fn, ranges: Ranges): void {
  walk(fn.body, (one) => {
    const { op, operands } = one;
    if (!operands.length || !operands.every((operand) => ranges.has(operand) || /^is(Closure)?$/.test(op))) return;
    const known = operands.map((operand) => ranges.of(operand));
    const answer = answerTo(one, known);
    const operand = unchangedOperand(one, known);
    if (answer !== undefined) becomeConstant(one, answer);
    else if (operand) becomeAlias(one, operand);
    else dropLooserLimit(one);
  });
}

/** Puts the side that is taken in the place of each branch on a constant. */
export function foldBranches(fn: Fn): void {
  const visit = (block: Block): void => {
    const instructions: Instruction[] = [];
    for (const one of block.instructions) {
      const { op, operands: [test], blocks, place } = one;
      blocks.forEach(visit);
      if (op === "not" && test.op === "constant") becomeConstant(one, !test.constant);
      // `a || b` gives `a` only where that is true.
      if (op === "if" && test.type.kinds === K.BOOLEAN) {
        blocks.forEach((side, i) => side.result === test && (side.result = constant(i === 0, place)));
      }
      if (op === "if" && test.op === "constant") {
        const taken = blocks[test.constant ? 0 : 1];
        instructions.push(...taken.instructions);
        if (diverges(taken)) break;
        const result = taken.result ?? constant(undefined, place);
        becomeAlias(one, result);
        one.type = result.type;
      }
      instructions.push(one);
    }
    block.instructions = instructions;
    if (diverges(block)) block.result = undefined;
  };
  visit(fn.body);
}
