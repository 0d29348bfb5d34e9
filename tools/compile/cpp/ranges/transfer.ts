/** The range of each operation's result, and the guess that it makes to stay an integer, if it makes one. */
import type { Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { PRIMITIVES, type Result } from "../ir/primitives.ts";
import { isSparse } from "../ir/types.ts";
import * as R from "./range.ts";
import type { Range } from "./range.ts";

/** What may be assumed of an instruction. */
export interface Latitude {
  /** Whether it may guess, and whether that would pay. */
  mayGuess: boolean;
  isDemanded: boolean;
  isIndexTerm: boolean;
  /** For a bigint: whether it is at once cut to 64 bits, or reduced in some way. */
  wraps: boolean;
  isReduced: boolean;
  isUnchecked: boolean;
}

/** A result, which may rest on a guess. */
export type Outcome = Range & { guesses?: boolean };

const SAFE = R.between(-R.EXACT, R.EXACT);
const PARSED = { ...SAFE, usual: R.USUAL_INPUT };
const WIDE = R.between(-R.WIDEST, R.WIDEST);
/** The runtime keeps the three lowest values of an integer for `undefined` and its kin. */
export const GUESSED_INT32: Range = R.between(R.INT32.low + 3n, R.INT32.high);
export const GUESSED_INT64: Range = R.between(R.INT64.low + 3n, R.INT64.high);
/** A total that grows in steps of at most this size is taken not to pass 2^53. */
const SMALL_STEP = 1n << 32n;

const RESULTS: Partial<Record<Result, Range>> = {
  int32: R.INT32,
  length: R.LENGTH,
  position: { ...R.LENGTH, low: -1n },
  code: R.unsigned(16),
  integer: SAFE,
  fraction: { ...R.unsigned(1), isReal: true },
};

/** The range of the items of a typed array. */
export function ofTypedItems(kind: number): Range {
  const name = K.kindName(kind);
  const bits = Number(/\d+/.exec(name) ?? 8);
  if (name.startsWith("Float")) return R.ANY_NUMBER;
  // An Int32Array mostly holds what the input does.
  return {
    ...(/Uint|Buffer/.test(name) ? R.unsigned : R.signed)(bits),
    ...name === "Int32Array" && { usual: R.USUAL_INPUT },
  };
}

function guessed(range: Range, within: Range): Outcome {
  return { ...R.clamped(range, within), guesses: true };
}

/** Whether a size is not known to be past `most`; one that has been widened is not known at all. */
function isLikelyWithin({ usual }: Range, most: bigint): boolean {
  return usual <= Number(most) || usual === R.UNKNOWN;
}

/** A result that is whole but for what the range cannot rule out. */
function likelyWhole(range: Range, { mayGuess, isDemanded }: Latitude): Outcome {
  if (R.isWhole(range) || !mayGuess || !isDemanded) return range;
  return guessed({ ...range, usual: Math.min(range.usual, R.USUAL_INPUT) }, SAFE);
}

/**
 * A sum or a product of numbers. Past 2^53 it is rounded on the spot, so only 2^62 needs a guess. One that goes into an
 * index is guessed to be an int, which spares the checks after it.
 */
function grown(range: Range, operands: Range[], { mayGuess, isDemanded, isIndexTerm }: Latitude): Outcome {
  if (R.isWhole(range, R.EXACT) || range.isReal) return R.magnitude(range) > R.EXACT ? roundedOut(range) : range;
  const areWhole = operands.every((operand) => R.isWhole(operand));
  if (mayGuess && isIndexTerm && areWhole) return guessed({ ...range, usual: R.USUAL_COUNT }, GUESSED_INT32);
  const pays = mayGuess && isDemanded && areWhole && isLikelyWithin(range, R.WIDEST);
  return R.isWhole(roundedOut(range)) || !pays ? roundedOut(range) : guessed(range, WIDE);
}

/** The bounds that rounding to a double may carry a result to. */
function roundedOut(range: Range): Range {
  return { ...range, low: BigInt(Number(range.low)), high: BigInt(Number(range.high)) };
}

function added(a: Range, b: Range, latitude: Latitude): Outcome {
  const range = R.sum(a, b);
  const isSmallStep = latitude.isUnchecked || R.lesser(R.magnitude(a), R.magnitude(b)) <= SMALL_STEP;
  // Only a constant near 2^53 makes it likely that a few terms, or small steps, get past it.
  const isUnlikely = range.usual === R.UNKNOWN ? isSmallStep : range.usual < Number(R.EXACT);
  if (isUnlikely && R.isWhole(a, R.EXACT) && R.isWhole(b, R.EXACT)) return R.clamped(range, SAFE);
  return grown(range, [a, b], latitude);
}

function int32(range: Range): Range {
  if (R.isWithin(range, R.INT32)) return range;
  const fits = R.isFinite(range) && range.low >= R.INT32.low && range.high <= R.INT32.high;
  return fits
    ? R.between(R.lesser(range.low, 0n), R.greater(range.high, 0n), range.usual)
    : { ...R.INT32, usual: Math.min(range.usual, 2 ** 31) };
}

function shiftCount(range: Range): Range {
  return R.isWithin(range, R.unsigned(5)) ? range : R.unsigned(5);
}

function rounded({ key }: Instruction, [a, b]: Range[], latitude: Latitude): Outcome {
  const isWholeDivision = b && R.isWhole(a, R.EXACT) && R.isWhole(b, R.EXACT);
  if (key === "int32") return int32(R.union(R.quotient(a, b, isWholeDivision), R.ofValue(0))!);
  const guessesDivisor = isWholeDivision && R.hasZero(b) && latitude.mayGuess;
  const range = { ...b ? R.quotient(a, b, guessesDivisor) : a, isReal: false };
  return guessesDivisor ? { ...range, guesses: true } : likelyWhole(range, latitude);
}

function ofNumber(one: Instruction, operands: Range[], latitude: Latitude): Outcome {
  const [a, b, c] = operands;
  switch (one.op) {
    case "add":
      return added(a, b, latitude);
    case "subtract":
      return added(a, R.negated(b), latitude);
    case "multiply":
      return grown(R.product(a, b, one.operands[0] === one.operands[1]), operands, latitude);
    case "divide":
      return R.quotient(a, b, false);
    case "remainder": {
      const range = R.remainder(a, b);
      if (R.isFinite(a) && !R.hasZero(b)) return range;
      return !range.isReal && latitude.mayGuess && R.isWhole(b)
        ? { ...range, mayBeNaN: false, guesses: true }
        : { ...range, mayBeNaN: true };
    }
    case "power":
      if (a.isReal || !R.isWhole(b)) return R.ANY_NUMBER;
      return b.low >= 0n
        ? likelyWhole(roundedOut(R.power(a, b)), latitude)
        : b.high > 0n
        ? likelyWhole(R.ANY_NUMBER, latitude)
        : R.ANY_NUMBER;
    case "negate":
      return R.negated(a);
    case "usuallyFinite":
      return a.isReal ? a : likelyWhole(a, latitude);
    case "and":
      return R.conjunction(int32(a), int32(b));
    case "or":
    case "xor":
      return b.low === 0n && b.high === 0n ? int32(a) : R.ofBits(int32(a), int32(b));
    case "complement":
      return R.sum(R.negated(int32(a)), R.ofValue(-1));
    case "shiftLeft":
      return int32(R.shifted(int32(a), shiftCount(b)));
    case "shiftRight":
      return R.shifted(int32(a), R.negated(shiftCount(b)));
    case "shiftUnsigned":
      return R.shifted(int32(a).low >= 0n ? int32(a) : R.unsigned(32), R.negated(shiftCount(b)));
    case "round":
      return rounded(one, operands, latitude);
    case "abs":
      return {
        ...a,
        low: R.hasZero(a) ? 0n : R.lesser(R.magnitude(R.ofValue(a.low)), R.magnitude(R.ofValue(a.high))),
        high: R.magnitude(a),
      };
    case "min":
    case "max": {
      const pick = one.op === "min" ? R.lesser : R.greater;
      const usual = one.op === "min" && a.low >= 0n && b.low >= 0n
        ? Math.min(a.usual, b.usual)
        : Math.max(a.usual, b.usual);
      return R.spanning([pick(a.low, b.low), pick(a.high, b.high)], operands, usual);
    }
    case "integer":
      return R.clamped(a.mayBeNaN ? R.union(a, R.ofValue(0))! : a, SAFE);
    case "mulMod":
      return R.between(0n, R.greater(R.lesser(c.high, R.EXACT) - 1n, 0n), c.usual);
    case "fromBigint":
      return likelyWhole(roundedOut(a), latitude);
    case "annotate":
      if (one.annotation === "float") return { ...a, isReal: true };
      return one.guesses
        ? guessed(a.mayBeNaN ? R.UNBOUNDED : a, GUESSED_INT32)
        : R.clamped(a.mayBeNaN ? R.union(a, R.ofValue(0))! : a, R.INT32);
  }
  return R.ANY_NUMBER;
}

function ofBigint(one: Instruction, [a, b]: Range[]): Range {
  const whole = (range: Range): Range => ({ ...range, isReal: false, mayBeNaN: false });
  switch (one.op) {
    case "add":
      return whole(R.sum(a, b));
    case "subtract":
      return whole(R.sum(a, R.negated(b)));
    case "multiply":
      return whole(R.product(a, b));
    case "divide":
      return R.isFinite(a)
        ? whole(R.quotient(a, b, true))
        : a.low >= 0n && b.low >= 0n
        ? { ...a, low: 0n }
        : R.UNBOUNDED;
    case "remainder":
      return whole(R.remainder(a, b));
    case "power":
      return R.power(a, { ...b, low: R.greater(b.low, 0n), high: R.greater(b.high, 0n) });
    case "negate":
      return R.negated(a);
    case "complement":
      return whole(R.sum(R.negated(a), R.ofValue(-1n)));
    case "and":
      return R.conjunction(a, b);
    case "or":
    case "xor":
      return R.ofBits(a, b);
    case "shiftLeft":
      return R.shifted(a, b);
    case "shiftRight":
      return R.shifted(a, R.negated(b));
    case "toBigint":
      return whole(a);
    case "asUintN":
    case "asIntN": {
      if (a.low !== a.high || a.low < 1n || a.low > 128n) return R.UNBOUNDED;
      const all = (one.op === "asIntN" ? R.signed : R.unsigned)(Number(a.low));
      return R.isWithin(b, all) ? b : all;
    }
  }
  return { ...R.UNBOUNDED, usual: R.USUAL_INPUT };
}

/** The range of a conversion to a number. `given` is that of the operand's own numbers. */
function converted({ kinds }: { kinds: number }, given: Range | undefined, latitude: Latitude): Outcome | undefined {
  if (kinds & K.STRING) return likelyWhole({ ...R.ANY_NUMBER, usual: PARSED.usual }, latitude);
  const others = [
    kinds & K.BOOLEAN && R.unsigned(1),
    kinds & K.NULL && R.ofValue(0),
    kinds & K.UNDEFINED && R.ofValue(NaN),
  ];
  return others.reduce<Range | undefined>((all, other) => R.union(all, other || undefined), given);
}

/** The range of what an instruction computes. It is undefined if that of an operand still is. */
export function transfer(one: Instruction, operands: (Range | undefined)[], latitude: Latitude): Outcome | undefined {
  const { op, key, type } = one;
  if (op === "orZero") return R.union(operands[0], R.ofValue(0));
  if (op === "toNumber") return converted(one.operands[0].type, operands[0], latitude);
  if (op === "length" || op === "readArray") {
    return isSparse(one.operands[0].type) ? R.between(0n, 1n << 32n, R.USUAL_COUNT) : R.LENGTH;
  }
  if (op === "readTable") return key === "size" ? R.LENGTH : R.between(0n, R.EXACT, R.USUAL_COUNT);
  if (op === "primitive" && type.kinds === K.NUMBER) {
    if (key === "parseInt" || key === "parseFloat") return converted({ kinds: K.STRING }, undefined, latitude);
    const [a] = operands;
    if (key === "sqrt" && (!a || a.low >= 0n)) {
      return a && {
        ...a,
        ...R.between(0n, a.high === R.INFINITE ? a.high : BigInt(Math.ceil(Math.sqrt(Number(a.high)))) + 1n),
        isReal: true,
        mayBeNaN: a.mayBeNaN,
      };
    }
    if (key === "uptime") return { ...R.unsigned(32), isReal: true };
    return /^(c[lt]z32|countOnes|widthAt)$/.test(key!)
      ? R.between(0n, 32n)
      : RESULTS[PRIMITIVES[key!].result] ?? R.ANY_NUMBER;
  }
  if (op !== "primitive" && operands.includes(undefined)) return undefined;
  const known = operands as Range[];
  if (type.kinds === K.NUMBER) return ofNumber(one, known, latitude);
  if (latitude.wraps && (op !== "shiftLeft" || known[1].low >= 0n)) return R.unsigned(64);
  const range = ofBigint(one, known);
  // A sum that has just outgrown the signed words would go on to outgrow the unsigned ones.
  const fits = R.isWithin(range, R.INT64) || (op !== "add" && R.isWithin(range, R.unsigned(64)));
  const growsFromWords = op === "primitive" || op === "toBigint" ||
    known.every((operand) => R.isWithin(operand, R.INT64));
  const isPlausible = range.low < R.INT64.high && range.high > R.INT64.low && isLikelyWithin(range, R.INT64.high) &&
    op !== "shiftLeft";
  const pays = latitude.mayGuess && latitude.isDemanded && !latitude.isReduced && growsFromWords && isPlausible;
  return !fits && pays ? guessed(range, GUESSED_INT64) : range;
}
