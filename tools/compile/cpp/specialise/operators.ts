/** Specialises JavaScript's operators, by the steps of the specification. */
import type { Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import type { Opcode } from "../ir/opcodes.ts";
import { type Fold, FOLDS } from "../ir/operators.ts";
import {
  BIGINT,
  BOOLEAN,
  constantOf,
  isConstant,
  isOnly,
  only,
  REAL,
  shapeIn,
  shapeOf,
  soleClosure,
  Trait,
  type Type,
  WHOLE,
} from "../ir/types.ts";
import { concat, toNumber, toNumeric, toPrimitive, toPrintable } from "./conversions.ts";
import { fail } from "./errors.ts";
import type { Frame } from "./frame.ts";
import { compared, computedWith, probed, tested, used, withoutGuess } from "./guesses.ts";
import { callShared, shares } from "./megamorphic.ts";
import { callPrelude } from "./modules.ts";
import { instanceOf } from "./prototypes.ts";

/** The opcode of each arithmetic operator. */
const ARITHMETIC: Record<string, Opcode> = {
  "+": "add",
  "-": "subtract",
  "*": "multiply",
  "/": "divide",
  "%": "remainder",
  "**": "power",
  "&": "and",
  "|": "or",
  "^": "xor",
  "<<": "shiftLeft",
  ">>": "shiftRight",
  ">>>": "shiftUnsigned",
};

/** The type of a number that is a fraction only if an operand is. */
export function numberLike(operands: Instruction[]): Type {
  return operands.some(({ type }) => type.traits & Trait.Fraction) ? REAL : WHOLE;
}

function folded(f: Frame, fold: Fold, operands: Instruction[]): Instruction | undefined {
  const [a, b] = operands.map(({ type }) => constantOf(type));
  return operands.every(({ type }) => isConstant(type)) ? f.constant(fold(a, b)) : undefined;
}

/** Whether an operation on bigints is on constants, cannot throw, and gives one that needs no heap. */
function isCheapToFold(operator: string, operands: Instruction[]): boolean {
  const [a, b] = operands.map(({ type }) => constantOf(type) as bigint | undefined);
  if (a === undefined || b === undefined || (b <= 0n && /^(\/|%|\*\*|<<|>>)$/.test(operator))) return false;
  if (b > 127n && (operator === "**" || operator === "<<")) return false;
  const result = FOLDS[operator](a, b);
  return BigInt.asIntN(127, result) === result;
}

function arithmetic(f: Frame, operator: string, givenLeft: Instruction, givenRight: Instruction): Instruction {
  const [op, fold] = [ARITHMETIC[operator], FOLDS[operator]];
  const [left, right] = [toNumeric(f, givenLeft), toNumeric(f, givenRight)];
  return f.dispatch(left, (a, kind) => {
    f.branch(
      f.is(right, ~kind),
      () => fail(f, "TypeError", "Cannot mix BigInt and other types, use explicit conversions"),
    );
    const operands = [a, f.narrow(right, kind)];
    if (kind === K.NUMBER) {
      const type = operator === "/" ? REAL : "+-**%".includes(operator) ? numberLike(operands) : WHOLE;
      return folded(f, fold, operands) ?? f.add(op, operands, type);
    }
    if (operator === ">>>") fail(f, "TypeError", "BigInts have no unsigned right shift, use >> instead");
    return (isCheapToFold(operator, operands) ? folded(f, fold, operands) : undefined) ?? f.add(op, operands, BIGINT);
  });
}

function plus(f: Frame, givenLeft: Instruction, givenRight: Instruction): Instruction {
  const [left, right] = [toPrimitive(f, givenLeft, "default"), toPrimitive(f, givenRight, "default")];
  const join = (): Instruction => concat(f, [toPrintable(f, left), toPrintable(f, right)]);
  if (left.type.kinds === K.STRING || right.type.kinds === K.STRING) return join();
  const hasString = f.branch(f.is(left, K.STRING), () => f.constant(true), () => f.is(right, K.STRING));
  return f.branch(hasString, join, () => arithmetic(f, "+", f.narrow(left, ~K.STRING), f.narrow(right, ~K.STRING)));
}

function compare(f: Frame, key: string, givenLeft: Instruction, givenRight: Instruction): Instruction {
  const [left, right] = [toPrimitive(f, givenLeft, "number"), toPrimitive(f, givenRight, "number")];
  const relate = (a: Instruction, b: Instruction): Instruction =>
    folded(f, FOLDS[key], [a, b]) ?? f.add("compare", [a, b], BOOLEAN, { key });
  if (left.type.kinds === K.UNDEFINED || right.type.kinds === K.UNDEFINED) return f.constant(false);
  const areBoth = (kind: number): boolean => [left, right].every(({ type }) => isOnly(type, kind | K.UNDEFINED));
  if ([K.NUMBER, K.STRING, K.BIGINT].some(areBoth)) return relate(left, right);
  const areStrings = f.branch(f.is(left, K.STRING), () => f.is(right, K.STRING), () => f.constant(false));
  return f.branch(areStrings, () => relate(f.narrow(left, K.STRING), f.narrow(right, K.STRING)), () => {
    const [a, b] = [comparedWith(f, left, right), comparedWith(f, right, left)];
    return f.dispatch(a, (x) => f.dispatch(b, (y) => relate(x, y)));
  });
}

/** A primitive as a number or a bigint. Beside a bigint, a string is read as one. */
function comparedWith(f: Frame, value: Instruction, other: Instruction): Instruction {
  const isBigint = f.branch(f.is(value, K.STRING), () => f.is(other, K.BIGINT), () => f.constant(false));
  return f.branch(isBigint, () => callPrelude(f, "bigintOrNaN", f.narrow(value, K.STRING)), () => toNumeric(f, value));
}

/** The kinds in which two types may have a value in common. */
function commonKinds(a: Type, b: Type): number {
  const overlaps = (kind: number): boolean => {
    if (kind & (K.FUNCTION | K.SINGLETON)) return only(a, kind).closures.some((one) => b.closures.includes(one));
    if (shapeIn(a, kind)) return shapeOf(a, kind) === shapeOf(b, kind);
    const [these, those] = [only(a, kind).constants, only(b, kind).constants];
    return !these.length || !those.length || these.some((value) => those.includes(value));
  };
  return K.eachKind(a.kinds & b.kinds).filter(overlaps).reduce((all, kind) => all | kind, 0);
}

/** `===`, or with `same` SameValueZero. */
export function equal(f: Frame, left: Instruction, right: Instruction, op: "equal" | "same" = "equal"): Instruction {
  const kinds = commonKinds(left.type, right.type);
  if (!kinds) return f.constant(false);
  const known = folded(f, (a, b) => op === "same" ? [a].includes(b) : a === b, [left, right]);
  if (known) return known;
  for (const [a, b] of [[left, right], [right, left]]) {
    if (a.type.kinds === K.UNDEFINED || a.type.kinds === K.NULL) return f.is(b, kinds);
  }
  const shared = left.type.closures.filter((closure) => right.type.closures.includes(closure));
  for (const closure of shared) if (!closure.isStatic) closure.needsRecord.set();
  if (soleClosure(left.type)?.isStatic && soleClosure(right.type)) return f.constant(true);
  // Each side is first cut down to what the other may be, so that their shapes need not merge.
  const wanted = kinds & ~K.NULLISH ? kinds | K.NULLISH : kinds;
  const isCandidate = f.branch(f.is(left, wanted), () => f.is(right, wanted), () => f.constant(false));
  const test = (): Instruction => f.add(op, [f.narrow(left, wanted), f.narrow(right, wanted)], BOOLEAN);
  return f.branch(isCandidate, test, () => f.constant(false));
}

/** `==`. */
function looselyEqual(f: Frame, left: Instruction, right: Instruction): Instruction {
  for (const [a, b] of [[left, right], [right, left]]) if (isOnly(a.type, K.NULLISH)) return f.is(b, K.NULLISH);
  const kinds = (left.type.kinds | right.type.kinds) & ~K.NULLISH;
  const needsNoConversion = !(kinds & K.PRIMITIVE) || !(kinds & (kinds - 1));
  const isStrict = needsNoConversion && !(left.type.kinds & K.NULLISH && right.type.kinds & K.NULLISH);
  return isStrict
    ? equal(f, left, right)
    : callPrelude(f, "looselyEqual", withoutGuess(f, left), withoutGuess(f, right));
}

/** A binary operator. If its result `isTested`, it copes with undefined on the spot. */
export function binary(f: Frame, operator: string, operands: Instruction[], isTested = false): Instruction {
  if (operator[0] !== "=" && operator !== "instanceof" && shares(f, ...operands)) {
    return callShared(f, "operate", f.constant(operator), ...operands);
  }
  if (operator === "instanceof") return instanceOf(f, tested(f, operands[0]), operands[1]);
  if (!(operator in ARITHMETIC)) {
    const asksIfThere = operands.some(({ op, type }) => op === "constant" && type.kinds & K.NULLISH);
    const [left, right] = operands.map((operand) => (asksIfThere ? probed : compared)(f, operand));
    if (operator[0] !== "=") return compare(f, operator, left, right);
    return operator === "===" ? equal(f, left, right) : looselyEqual(f, left, right);
  }
  const isText = operator === "+" && operands.some(({ type }) => type.kinds === K.STRING);
  // As in `count[key] | 0`, where undefined is 0.
  const isCoerced = operator === "|" && constantOf(operands[1].type) === 0;
  const take = isTested || isCoerced ? tested : isText ? used : computedWith;
  const [left, right] = operands.map((operand) => take(f, operand));
  return operator === "+" ? plus(f, left, right) : arithmetic(f, operator, left, right);
}

/** A unary operator, or one of the conversions that lowering asks for by name. */
export function unary(f: Frame, operator: string, operand: Instruction): Instruction {
  if (operator === "typeof") {
    const words = [...K.TYPEOF].map(([word, kinds]) => ({ word, kinds }));
    const wordFor = (kinds: number): Instruction => f.constant(words.find((one) => one.kinds & kinds)!.word);
    return f.dispatch(tested(f, operand), (_, kinds) => wordFor(kinds), words.map(({ kinds }) => kinds));
  }
  if (operator === "string") return toPrintable(f, used(f, operand));
  if (operator === "key") return toPrimitive(f, used(f, operand), "string");
  if (operator === "+") return toNumber(f, computedWith(f, operand));
  const number = toNumeric(f, computedWith(f, operand));
  if (operator === "numeric") return number;
  return f.dispatch(number, (value, kind) => {
    if (operator.length === 2) return arithmetic(f, operator[0], value, f.constant(kind === K.BIGINT ? 1n : 1));
    const type = kind === K.BIGINT ? BIGINT : operator === "-" ? numberLike([value]) : WHOLE;
    return folded(f, (a) => operator === "-" ? -a : ~a, [value]) ??
      f.add(operator === "-" ? "negate" : "complement", [value], type);
  });
}
