/** Operators on numbers. */
import { toInt32 } from "./conversions.ts";
import type { Frame } from "./frame.ts";
import {
  clamped,
  INT32,
  INT64,
  magnitude,
  type Range,
  rangeOf,
  SAFE,
  spanning,
  UNCHECKED_SUMS,
  unsigned,
  within,
} from "./ranges.ts";
import { constant, native, sequence, type Term } from "./terms.ts";
import {
  type AtomOf,
  Grade,
  INT,
  join,
  knownValue,
  LIKELY,
  only,
  REAL,
  type Type,
  typeOfConstant,
  whole,
} from "./types.ts";

/** A constant factor this large is taken for part of a hash or a generator, whose products pass 2^53 by design. */
const LARGE_FACTOR = 1n << 22n;

/** It takes 2^31 steps of this size to get from 2^53 to 2^63. */
const SMALL_STEP = 1n << 32n;

const FOLD: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "**": (a, b) => a ** b,
};

/** The atom of a term that is a number. */
export function numberOf({ type }: Term): AtomOf<"number"> {
  return only(type, "number")!;
}

export function isWhole({ type }: Term): boolean {
  return only(type, "number")?.grade === Grade.Whole;
}

/** The numbers of a grade. The range of likely ones holds for as long as they are all whole. */
export function graded(grade: Grade, range: Range = SAFE): Type {
  return grade === Grade.Whole
    ? whole(range)
    : grade === Grade.Real
    ? REAL
    : [{ kind: "number", grade, ...clamped(range, INT64) }];
}

/** Whether the value of `term` is fixed by the source, and not merely by what inference has seen so far. */
export function isConstant(term: Term): boolean {
  if (knownValue(term.type) === undefined) return false;
  if (term.kind === "variable") {
    return !term.binding.variable?.reassigned && !term.binding.owner.parameters.includes(term.binding);
  }
  return term.kind === "constant" ||
    (term.kind !== "field" && term.kind !== "call" && "operands" in term && term.operands.every(isConstant));
}

function compute(operator: string, type: Type, operands: Term[], isChecked = false): Term {
  return {
    kind: "operator",
    operator,
    type,
    operands,
    isChecked,
    working: operands.reduce((all, { type }) => join(all, type), type),
  };
}

/** `a operator b` for numbers. */
export function arithmetic(frame: Frame, operator: string, a: Term, b: Term): Term {
  if (!(operator in FOLD)) return bitwise(frame, operator, a, b);
  const [x, y] = [numberOf(a), numberOf(b)];
  const grade: Grade = Math.max(x.grade, y.grade);
  if (grade === Grade.Real) [a, b] = [asReal(a), asReal(b)];
  if (isConstant(a) && isConstant(b)) {
    const value = FOLD[operator](x.value!, y.value!);
    const type = typeOfConstant(value === 0 && grade === Grade.Whole ? 0 : value);
    const isPlain = operator !== "**" && operator !== "%" &&
      only(type, "number")!.grade === (operator === "/" ? Grade.Real : grade);
    if (!isPlain) return constant(knownValue(type));
    return { ...compute(operator, type, [a, b]), ...operator === "/" ? { working: REAL } : {} };
  }
  const range = rangeOf(operator, x, y);
  switch (operator) {
    case "+":
    case "-":
      return sum(frame, operator, a, b);
    case "*": {
      if (within(range, SAFE)) return compute("*", graded(grade, range), [a, b]);
      const isHash = [a, b].some((factor) => isConstant(factor) && magnitude(numberOf(factor)) >= LARGE_FACTOR);
      return grade === Grade.Real || isHash
        ? compute("*", REAL, [a, b])
        : compute("*", graded(Grade.Likely, clamped(range, SAFE)), [a, b], true);
    }
    case "/":
      return compute("/", REAL, [a, b]);
    case "%":
      if (grade === Grade.Whole && y.lo > 0n) return compute("%", whole(range), [a, folded(b)]);
      return native(
        `js::mod<${grade === Grade.Real ? "double" : "Num"}>($0, $1)`,
        graded(Math.max(grade, Grade.Likely), range),
        a,
        folded(b),
      );
  }
  if (isConstant(b) && y.value === 2) {
    const squares = spanning(0n, magnitude(x) ** 2n);
    return native(
      "js::square<$T>($0)",
      graded(within(squares, SAFE) ? grade : Math.max(grade, Grade.Likely), clamped(squares, SAFE)),
      a,
    );
  }
  return grade === Grade.Real || (isConstant(b) && y.lo < 0n)
    ? native("js::pow($0, $1)", REAL, a, b)
    : native("js::power<Num>($0, $1)", LIKELY, a, b);
}

/**
 * `a + b` or `a - b`. Ranges grow with each sum of large numbers, so one that feeds itself, as a total does, outgrows
 * {@linkcode UNCHECKED_SUMS} and is checked. A small step cannot get far past 2^53, and adds nothing to the range
 * there.
 */
function sum(frame: Frame, operator: string, a: Term, b: Term): Term {
  const [x, y] = [numberOf(a), numberOf(b)];
  const [grade, range] = [Math.max(x.grade, y.grade), rangeOf(operator, x, y)];
  if (grade === Grade.Real || within(range, SAFE)) return compute(operator, graded(grade, range), [a, b]);
  const { isUnchecked, warns } = frame.analysis.mode;
  const [small, large] = magnitude(x) < magnitude(y) ? [x, y] : [y, x];
  const isTrusted = isUnchecked || magnitude(small) <= SMALL_STEP;
  if (!isTrusted && !within(range, UNCHECKED_SUMS)) {
    return compute(operator, graded(Grade.Likely, clamped(range, SAFE)), [a, b], true);
  }
  const reach = within(large, SAFE) ? SAFE : spanning(-magnitude(large), magnitude(large));
  const term = compute(operator, graded(grade, isTrusted ? clamped(range, reach) : range), [a, b]);
  return warns ? native("js::checked_sum($0)", term.type, term) : term;
}

/** A divisor that only ever has one value, as a constant, by which the C++ compiler can divide far more quickly. */
export function folded(divisor: Term): Term {
  const known = knownValue(divisor.type);
  return known === undefined || isConstant(divisor) ? divisor : sequence(divisor, constant(known));
}

/** `-a`. */
export function negated(a: Term): Term {
  const { grade, lo, hi, value } = numberOf(a);
  if (a.kind === "constant") return constant(-value!, a.spelling && `-${a.spelling}`);
  const type = grade === Grade.Real && isConstant(a) ? typeOfConstant(-value!) : graded(grade, { lo: -hi, hi: -lo });
  return compute("-", type, [a]);
}

function bitwise(frame: Frame, operator: string, left: Term, right: Term): Term {
  const [a, b] = [toInt32(frame, left), toInt32(frame, right)];
  const [x, y] = [numberOf(a), numberOf(b)];
  if (operator === "|" && b.kind === "constant" && b.value === 0) return a;
  if (operator.length === 1) return compute(operator, whole(rangeOf(operator, x, y)), [a, b]);
  const isCount = within(y, unsigned(5));
  const count = isCount ? y : unsigned(5);
  if (operator === ">>>" && x.lo < 0n) {
    return native("js::ushr($0, $1)", whole(rangeOf(">>", unsigned(32), count)), a, b);
  }
  const range = rangeOf(operator.slice(0, 2), x, count);
  if (operator !== "<<") {
    return isCount ? compute(">>", whole(range), [a, b]) : native("js::shr($0, $1)", whole(range), a, b);
  }
  const fits = within(range, INT32);
  return fits && isCount && x.lo >= 0n
    ? compute("<<", whole(range), [a, b])
    : native("js::shl($0, $1)", fits ? whole(range) : INT, a, b);
}

/** Drops the check that a result is whole, where a double will do. */
export function asReal(term: Term): Term {
  if (only(term.type, "number")?.grade !== Grade.Likely) return term;
  if (term.kind === "operator") return compute(term.operator, REAL, term.operands.map(asReal));
  if (term.kind !== "native" || !term.form.includes("<Num>")) return term;
  return { ...term, form: term.form.replace("<Num>", "<double>"), type: REAL };
}

/** Drops the checks on the products in a sum whose result must be small anyway: an index, or an `int`. */
export function unchecked(term: Term): Term {
  if (term.kind === "native" && term.form.startsWith("js::mod<Num>") && term.operands.every(isWhole)) {
    return native("js::remainder<i64>($0, $1)", whole(numberOf(term)), ...term.operands);
  }
  if (term.kind !== "operator" || !"+-*".includes(term.operator) || only(term.type, "number")?.grade !== Grade.Likely) {
    return term;
  }
  const operands = term.operands.map(unchecked);
  const grade = Math.max(...operands.map((operand) => numberOf(operand).grade));
  return compute(term.operator, graded(grade, numberOf(term)), operands);
}
