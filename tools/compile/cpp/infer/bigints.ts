/** Operators on bigints, each in the narrowest integer that its range allows. */
import { folded } from "./arithmetic.ts";
import { holdsZero, INT128, INT64, type Range, rangeOf, signed, spanning, UINT64, unsigned, within } from "./ranges.ts";
import { constant, convert, native, type Term } from "./terms.ts";
import { BIGINT, bigint, knownValue, only, type Type } from "./types.ts";

const WORD = bigint(UINT64);

/** The range of a term that is a bigint. */
function rangeIn({ type }: Term): Range {
  return only(type, "bigint")!;
}

function covering(...ranges: Range[]): Range {
  return spanning(...ranges.flatMap(({ lo, hi }) => [lo, hi]));
}

function compute(operator: string, working: Type, type: Type, operands: Term[]): Term {
  return { kind: "operator", operator, operands, working, type };
}

/** `a operator b` for bigints. */
export function bigArithmetic(operator: string, a: Term, b: Term): Term {
  const [x, y] = [rangeIn(a), rangeIn(b)];
  const range = rangeOf(operator, x, y);
  const type = bigint(range);
  if (operator === "**") {
    const isFolded = a.kind === "constant" && b.kind === "constant" && range.lo === range.hi;
    return isFolded
      ? constant(range.lo)
      : convert(native("js::big_power($0, $1)", BIGINT, convert(a, BIGINT), convert(b, BIGINT)), type);
  }
  if (operator === "<<" || operator === ">>") {
    const all = covering(x, range);
    const bits = within(all, INT64) || within(all, UINT64) ? 6 : 7;
    if (!within(all, INT128) || !within(y, unsigned(bits))) return compute(operator, BIGINT, type, [a, b]);
    if (operator === ">>") return compute(">>", bigint(all), type, [a, b]);
    return native("js::shift_left<$T>($0, $1)", type, a, b);
  }
  if (operator === "&" && within(range, UINT64) && !within(covering(x, y), UINT64)) {
    return compute("&", WORD, type, [lowWord(a), lowWord(b)]);
  }
  const all = covering(x, y, range);
  if (operator !== "/" && operator !== "%") return compute(operator, bigint(all), type, [a, b]);
  if (y.lo > 0n && (within(all, INT64) || within(all, UINT64))) {
    return compute(operator, bigint(all), type, [a, folded(b)]);
  }
  // The least i64 divided by -1 would trap.
  const working = bigint(holdsZero(y) || y.lo < 0n ? covering(all, spanning(-all.lo)) : all);
  const form = `js::${operator === "/" ? "quotient" : "remainder"}<$T>($0, $1)`;
  return convert(native(form, working, convert(a, working), convert(folded(b), working)), type);
}

/** `-a` or `~a`. */
export function bigUnary(operator: string, a: Term): Term {
  if (a.kind === "constant" && operator === "-") return constant(-(a.value as bigint));
  const range = rangeOf("-", spanning(operator === "-" ? 0n : -1n), rangeIn(a));
  return compute(operator, bigint(covering(range, rangeIn(a))), bigint(range), [a]);
}

/** The low 64 bits of a bigint. Sums, products and bit operations then need no more than that of their operands. */
export function lowWord(term: Term): Term {
  if (within(rangeIn(term), UINT64)) return convert(term, WORD);
  if (term.kind === "convert" && only(term.operands[0].type, "bigint")) return lowWord(term.operands[0]);
  if (term.kind === "operator" && "+-*&|^~".includes(term.operator)) {
    return compute(term.operator, WORD, WORD, term.operands.map(lowWord));
  }
  const isShift = term.kind === "operator"
    ? term.operator === "<<"
    : term.kind === "native" && term.form.startsWith("js::shift_left<");
  const [value, count] = isShift && "operands" in term ? term.operands : [];
  if (!value || !count || !within(rangeIn(count), UINT64)) return convert(term, WORD);
  return native("js::shift_left_64($0, $1)", WORD, lowWord(value), count);
}

/** `BigInt.asUintN(bits, value)` or `BigInt.asIntN(bits, value)`. */
export function wrapped(isSigned: boolean, bits: Term, value: Term): Term {
  const count = knownValue(bits.type) as number | undefined;
  const general = native(`js::as_${isSigned ? "int" : "uint"}($0, $1)`, BIGINT, bits, convert(value, BIGINT));
  if (!count || count < 0 || count > 126) return general;
  const type = bigint(isSigned ? signed(count) : unsigned(count));
  if (count > 64) return convert(general, type);
  if (count === 64) return convert(lowWord(value), type);
  const form = isSigned ? `(i64($0 << ${64 - count}) >> ${64 - count})` : `i64($0 & ${(1n << BigInt(count)) - 1n}ULL)`;
  return native(form, type, lowWord(value));
}
