/** Writes arithmetic on numbers, and comparisons, in the narrowest representation that the ranges allow. */
import type { Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import * as R from "../ranges/range.ts";
import { apply, binary, cast, type Code, primary, unary } from "./code.ts";
import { exactly, type Expression, typed } from "./conversions.ts";
import { BIG, BOOL, DOUBLE, I64, INT, isOptional, ofRange, optional, type Representation } from "./representation.ts";
import type { Writer } from "./writer.ts";

/** The opcodes that are one operator in C++. */
export const OPERATORS: Partial<Record<string, string>> = {
  add: "+",
  subtract: "-",
  multiply: "*",
  and: "&",
  or: "|",
  xor: "^",
};
const OPPOSITES: Record<string, string> = { "<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=" };

/** An operand, with its range. It is kept as an integer if it is whole, whatever it was read from. */
export interface Operand extends Expression {
  range: R.Range;
}

export function operandOf(w: Writer, value: Instruction): Operand {
  const [expression, range] = [w.take(value), w.emission.layout.ranges.of(value)];
  const isNeedlesslyReal = expression.as.cpp === "double" && R.isWhole(range);
  return { ...isNeedlesslyReal ? exactly(expression, ofRange(K.NUMBER, range)) : expression, range };
}

/** `a operator b`, computed as `as`. C++ widens the other operand by itself. */
function computed(a: Expression, operator: string, b: Expression, as: Representation): Expression {
  const rank = ({ cpp }: Representation): number => ["int", "i64", "double"].indexOf(cpp);
  const wide = [a.as, b.as, as].reduce((x, y) => rank(y) > rank(x) ? y : x);
  const isWide = a.as.cpp === wide.cpp || b.as.cpp === wide.cpp;
  return typed(
    isWide
      ? binary(a, operator, b)
      : b.literal
      ? binary(a, operator, exactly(b, wide))
      : binary(exactly(a, wide), operator, b),
    wide,
  );
}

function toInt32(value: Expression): Expression {
  return value.as.cpp === "double" ? typed(apply("js::int32", value), INT) : exactly(value, INT);
}

/** A number for a parameter that takes a whole one. */
export function toInteger(value: Expression): Code {
  return value.as.cpp === "double" ? apply("js::integer", value) : value;
}

/** Whether JavaScript may write some of these integers with their last digits as zeros, as it does a double. */
export function printsRounded({ kind, base }: Representation, range: R.Range): boolean {
  return kind === K.NUMBER && base === "i64" && R.magnitude(range) > 2n * R.EXACT;
}

/** A value that is to become text. */
export function printable(w: Writer, value: Instruction): Expression {
  const taken = w.take(value);
  if (!printsRounded(taken.as, w.emission.layout.ranges.of(value))) return taken;
  return exactly(taken, isOptional(taken.as) ? optional(DOUBLE) : DOUBLE);
}

/** A double as the result of `one`, which may be guessed or known to be whole. */
function fromDouble(one: Instruction, code: Code, as: Representation): Expression {
  return one.guesses ? typed(apply("js::whole", code), I64) : exactly(typed(code, DOUBLE), as);
}

function grown(w: Writer, one: Instruction, [a, b]: Operand[], range: R.Range, as: Representation): Expression {
  const operator = OPERATORS[one.op]!;
  if (as.cpp === "double") return computed(a, operator, b, DOUBLE);
  if (one.guesses && as.cpp === "int") {
    return typed(
      one.op === "multiply" ? apply("js::narrow_mul", a, b) : apply("js::narrow", computed(a, operator, b, I64)),
      INT,
    );
  }
  if (one.guesses) {
    return typed(
      one.op === "multiply"
        ? apply("js::mul", a, b)
        : apply("js::add", a, one.op === "add" ? b : unary("-", exactly(b, I64))),
      I64,
    );
  }
  const result = computed(a, operator, b, as);
  if (result.as.cpp === "double") return exactly(result, as);
  if (R.magnitude(range) > R.EXACT) return typed(apply("js::rounded", result), I64);
  const mayPass = w.emission.options.warns && one.op !== "multiply" &&
    R.magnitude(a.range) + R.magnitude(b.range) > R.EXACT;
  return mayPass ? typed(apply("js::checked_sum", result, ...w.line), I64) : result;
}

/** A quotient or a remainder of whole numbers, where the divisor is not 0. Unsigned division is the quickest. */
function divided(a: Operand, operator: "/" | "%", b: Operand, divisor: Expression, general: string): Expression {
  const isNatural = a.range.low >= 0n && b.range.low >= 0n;
  const fits = (bits: number): boolean => [a, b].every(({ range }) => R.isWithin(range, R.unsigned(bits)));
  const narrow = (value: Expression, type: string): Code =>
    value.literal && R.isWithin(b.range, R.INT32) ? value : cast(type, value);
  if (fits(31)) return typed(binary(exactly(a, INT), operator, exactly(divisor, INT)), INT);
  if (fits(32)) return typed(cast("i64", binary(cast("unsigned", a), operator, narrow(divisor, "unsigned"))), I64);
  if (b.range.low === b.range.high && isNatural) {
    return typed(cast("i64", binary(cast("u64", a), operator, divisor)), I64);
  }
  if (
    general === "floor_div" && b.range.low === b.range.high && b.range.low > 0n && !(b.range.low & b.range.low - 1n)
  ) {
    return typed(binary(exactly(a, I64), ">>", primary(`${b.range.low.toString(2).length - 1}`)), I64);
  }
  const truncates = general === "rem" || general === "trunc_div";
  if (
    truncates && R.isWithin(a.range, R.INT32) && R.isWithin(b.range, R.INT32) &&
    (b.range.low >= 0n || a.range.low > R.INT32.low)
  ) {
    return typed(binary(exactly(a, INT), operator, exactly(divisor, INT)), INT);
  }
  return typed(
    truncates && b.range.low === b.range.high
      ? binary(exactly(a, I64), operator, divisor)
      : apply(`js::${general}`, a, divisor),
    I64,
  );
}

function divisorOf(one: Instruction, b: Operand): Expression {
  return one.guesses && R.hasZero(b.range) ? typed(apply("js::nonzero", b), b.as) : b;
}

function remainder(one: Instruction, [a, b]: Operand[], as: Representation): Expression {
  if (as.cpp !== "double" && R.isWhole(a.range) && R.isWhole(b.range)) {
    return divided(a, "%", b, divisorOf(one, b), "rem");
  }
  return fromDouble(one, apply("js::mod", a, b), as);
}

function rounded(one: Instruction, [a, b]: Operand[], as: Representation): Expression {
  const isWholeDivision = b && R.isWhole(a.range, R.EXACT) && R.isWhole(b.range, R.EXACT) && one.key !== "round";
  if (isWholeDivision && (!R.hasZero(b.range) || one.guesses)) {
    const name = `${one.key === "int32" ? "trunc" : one.key}_div`;
    const quotient = name === "ceil_div"
      ? typed(apply("js::ceil_div", a, divisorOf(one, b)), I64)
      : divided(a, "/", b, divisorOf(one, b), name);
    return one.key === "int32" ? exactly(quotient, INT) : quotient;
  }
  if (one.key === "int32") return typed(apply("js::int_div", a, b), INT);
  if (!b && a.as.cpp !== "double") return a;
  const value = b ? computed(a, "/", b, DOUBLE) : a;
  if (one.guesses) {
    return typed(
      one.key === "floor" ? apply("js::whole_floor", value) : apply("js::whole", apply(`js::${one.key}`, value)),
      I64,
    );
  }
  if (as.cpp === "double" || one.key === "ceil" || one.key === "round") {
    return exactly(typed(apply(`js::${one.key}`, value), DOUBLE), as);
  }
  return one.key === "trunc" || (!b && a.range.low >= 0n)
    ? exactly(value, as)
    : typed(apply("js::floor_int", value), I64);
}

function shift(one: Instruction, [a, b]: Operand[], range: R.Range): Expression {
  const isPlain = R.isWithin(b.range, R.unsigned(5));
  const [value, count] = [toInt32(a), toInt32(b)];
  if (one.op === "shiftUnsigned") {
    if (isPlain && R.isWithin(a.range, R.unsigned(31))) return typed(binary(value, ">>", count), INT);
    return exactly(typed(apply("js::ushr", value, count), I64), ofRange(K.NUMBER, range));
  }
  if (one.op === "shiftRight") return typed(isPlain ? binary(value, ">>", count) : apply("js::shr", value, count), INT);
  return typed(
    isPlain && range.low >= 0n && a.range.low >= 0n ? binary(value, "<<", count) : apply("js::shl", value, count),
    INT,
  );
}

/** An operation that gives a number. */
export function writeNumber(w: Writer, one: Instruction): Expression {
  const operands = one.operands.map((operand) => operandOf(w, operand));
  const [a, b, c] = operands;
  const range = w.emission.layout.ranges.of(one);
  const as = ofRange(K.NUMBER, range);
  const isReal = operands.some((operand) => operand.as.cpp === "double");
  switch (one.op) {
    case "add":
    case "subtract":
    case "multiply":
      return grown(w, one, operands, range, as);
    case "divide":
      return computed(a, "/", b, DOUBLE);
    case "remainder":
      return remainder(one, operands, as);
    case "power": {
      const isShift = a.range.low === 2n && a.range.high === 2n && !isReal && R.isWithin(b.range, R.between(0n, 62n));
      return isShift ? typed(binary(primary("1LL"), "<<", b), I64) : fromDouble(one, apply("js::pow", a, b), as);
    }
    case "negate":
      return typed(unary("-", as.cpp === "int" ? a : exactly(a, as)), as.cpp === "int" ? a.as : as);
    case "and":
    case "or":
    case "xor":
      return one.op !== "and" && b.literal?.value === 0
        ? toInt32(a)
        : typed(binary(toInt32(a), OPERATORS[one.op]!, toInt32(b)), INT);
    case "complement":
      return typed(unary("~", toInt32(a)), INT);
    case "shiftLeft":
    case "shiftRight":
    case "shiftUnsigned":
      return shift(one, operands, range);
    case "round":
      return rounded(one, operands, as);
    case "usuallyFinite":
      return one.guesses ? fromDouble(one, a, as) : a;
    case "abs":
      return typed(apply("js::abs", as.cpp === "int" ? a : exactly(a, as)), as.cpp === "int" ? a.as : as);
    case "min":
    case "max": {
      const wide = isReal ? DOUBLE : a.as.cpp === "int" && b.as.cpp === "int" ? INT : I64;
      // A tie gives the first, which must not be -0 if the other is 0.
      const sides = one.op === "max" && b.as.cpp !== "double" && !one.key ? [b, a] : [a, b];
      const name = !range.mayBeNaN || !isReal || one.key ? one.op : one.op === "min" ? "least" : "greatest";
      return typed(apply(`js::${name}`, ...isReal ? sides.map((side) => exactly(side, wide)) : [a, b]), wide);
    }
    case "integer":
      return isReal
        ? typed(apply("js::integer", a), I64)
        : R.isWhole(a.range, R.EXACT)
        ? a
        : typed(apply("js::integer", exactly(a, DOUBLE)), I64);
    case "mulMod":
      return typed(apply("js::mul_mod", ...[a, b, c].map(toInteger), ...w.line), I64);
    case "annotate":
      if (one.annotation === "float") return exactly(a, DOUBLE);
      if (one.guesses || R.isWithin(a.range, R.INT32)) {
        return one.guesses ? typed(apply("js::narrow", isReal ? apply("js::whole", a) : a), INT) : exactly(a, INT);
      }
      return w.emission.options.warns ? typed(apply("js::checked_int", a), INT) : toInt32(a);
  }
  // fromBigint
  if (R.isWhole(a.range, R.EXACT)) return typed(cast("i64", a), I64);
  return fromDouble(one, a.as.cpp === "BigInt" ? apply("js::to_double", a) : cast("double", a), as);
}

/** `a relation b`. Without NaN and undefined, its reverse is another relation. */
export function related(a: Code, relation: string, b: Code, isTotal: boolean): Expression {
  const code = binary(a, relation, b);
  return typed(isTotal ? { ...code, opposite: { ...binary(a, OPPOSITES[relation], b), opposite: code } } : code, BOOL);
}

/** A comparison, or a test of equality, of numbers, bigints or strings, each of which may be undefined. */
export function writeRelation(w: Writer, one: Instruction, relation: string): Expression {
  const given = one.operands.map((operand) => operandOf(w, operand));
  // The passes may have found that one is always undefined.
  const missing = optional(given.find(({ as }) => as.kind)?.as ?? DOUBLE);
  const [a, b] = given.map((operand) =>
    operand.as.kind ? operand : { ...exactly(operand, missing), range: operand.range }
  );
  const isTotal = relation === "==" || [a, b].every(({ as, range }) => !isOptional(as) && !range.mayBeNaN);
  if (a.as.kind !== b.as.kind) {
    const [big, number] = a.as.kind === K.BIGINT ? [a, b] : [b, a];
    const order = apply("js::compare", exactly(big, BIG), exactly(number, DOUBLE));
    return big === a
      ? related(order, relation, primary("0"), isTotal)
      : related(primary("0"), relation, order, isTotal);
  }
  if (a.as.kind !== K.BIGINT || a.as.base === b.as.base) return related(a, relation, b, isTotal);
  const wide = ofRange(K.BIGINT, R.union(a.range, b.range)!, true);
  const [x, y] = [a, b].map((operand) =>
    exactly(operand, isOptional(operand.as) ? { ...wide, cpp: `Maybe<${wide.cpp}>` } : wide)
  );
  return related(x, relation, y, isTotal);
}
