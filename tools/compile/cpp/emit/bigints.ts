/** Writes arithmetic on bigints, in machine words where the ranges allow. */
import type { Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import * as R from "../ranges/range.ts";
import { apply, binary, cast, type Code, primary, unary } from "./code.ts";
import { exactly, type Expression, typed } from "./conversions.ts";
import { operandOf, OPERATORS, toInteger } from "./numbers.ts";
import { BIG, I64, ofRange, plain } from "./representation.ts";
import type { Writer } from "./writer.ts";

/** An operation that gives a bigint. */
export function writeBigint(w: Writer, one: Instruction): Expression {
  const operands = one.operands.map((operand) => operandOf(w, operand));
  const { op } = one;
  const [a, b] = operands;
  const { ranges } = w.emission.layout;
  const range = ranges.of(one);
  const as = ofRange(K.BIGINT, range);
  const [U64, S64] = [plain(K.BIGINT, "u64"), plain(K.BIGINT, "i64")];
  const fitted = (result: Expression): Expression =>
    one.guesses ? typed(apply("js::fit64", result.as.cpp === "i128" ? result : exactly(result, BIG)), S64) : result;
  if (op === "toBigint") {
    return a.as.cpp === "double"
      ? fitted(typed(apply("js::to_bigint", a, ...w.line), BIG))
      : typed(exactly(a, I64), S64);
  }
  if (op === "asUintN" || op === "asIntN") {
    if (a.literal?.value === 64) return exactly(b, op === "asUintN" ? U64 : S64);
    if (op === "asUintN" && Number(a.literal?.value) < 64) {
      return typed(binary(exactly(b, U64), "&", primary(`${(1n << BigInt(a.literal!.value!)) - 1n}ULL`)), U64);
    }
    return typed(apply(op === "asUintN" ? "js::as_uint" : "js::as_int", toInteger(a), exactly(b, BIG)), BIG);
  }
  if (one.guesses && /^(add|subtract|multiply)$/.test(op)) {
    return typed(apply(`js::${op.slice(0, 3)}64`, exactly(a, S64), exactly(b, S64)), S64);
  }

  // Bits and sums can be worked out modulo any width that holds the result. The rest need their operands whole.
  const isModular = ranges.wraps(one) || (op in OPERATORS && as.cpp === "u64") || (op === "and" && as.cpp === "i64");
  const isShift = op === "shiftLeft" || op === "shiftRight";
  const all = (isShift ? [a] : operands).map((operand) => operand.range).reduce((x, y) => R.union(x, y)!, range);
  const isBig = one.guesses || op === "power" || (isShift && b.range.low < 0n);
  const wide = isBig ? BIG : isModular ? op === "and" && !ranges.wraps(one) ? as : U64 : ofRange(K.BIGINT, all);
  const [x, y] = operands.map((operand, i) =>
    isShift && i && wide !== BIG && wide.cpp !== "BigInt" ? operand : exactly(operand, wide)
  );
  const result = (code: Code): Expression => fitted(typed(code, wide));
  if (op === "negate" || op === "complement") return result(unary(op === "negate" ? "-" : "~", x));
  if (op === "power") return result(apply("js::big_power", x, y, ...w.line));
  if (op === "divide" || op === "remainder") {
    const isPlain = (b.range.low > 0n || b.range.high < -1n) && wide.cpp.endsWith("64");
    const isNatural = a.range.low >= 0n && b.range.low >= 0n;
    if (isPlain && isNatural) return typed(binary(exactly(a, U64), op === "divide" ? "/" : "%", exactly(b, U64)), U64);
    return result(
      isPlain
        ? binary(x, op === "divide" ? "/" : "%", y)
        : apply(op === "divide" ? "js::quotient" : "js::remainder", x, y, ...w.line),
    );
  }
  if (!isShift) return result(binary(x, OPERATORS[op]!, y));
  if (wide.cpp === "BigInt") return result(binary(x, op === "shiftLeft" ? "<<" : ">>", y));
  const bits = wide.cpp === "i128" ? 128n : 64n;
  if (b.range.high >= bits) {
    return result(apply(op === "shiftLeft" ? "js::shift_left" : "js::shift_right", x, exactly(b, BIG)));
  }
  const count = b.literal ? primary(`${b.literal.value}`) : cast("int", b);
  const isSigned = op === "shiftLeft" && wide.cpp !== "u64" && a.range.low < 0n;
  return result(
    isSigned
      ? binary(x, "*", binary(cast(wide.cpp, primary("1")), "<<", count))
      : binary(x, op === "shiftLeft" ? "<<" : ">>", count),
  );
}
