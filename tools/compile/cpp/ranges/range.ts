/** Intervals of numbers and of bigints, and arithmetic on them. */

/** What a number or a bigint may be. `undefined` in its place means that there is none. */
export interface Range {
  /** Whole bounds. From `INFINITE` on there is no bound, and a number may be infinite. */
  readonly low: bigint;
  readonly high: bigint;
  /** Whether it may have a fraction, or is to be kept as if it might. */
  readonly isReal: boolean;
  readonly mayBeNaN: boolean;
  /** The size that it is likely to stay below. It decides what is worth guessing, and nothing else. */
  readonly usual: number;
}

export const INFINITE: bigint = 1n << 130n;
/** Up to here a double holds every whole number. */
export const EXACT: bigint = 1n << 53n;
/** A whole number up to this size is kept in 64 bits, where a sum of two cannot overflow. */
export const WIDEST: bigint = 1n << 62n;
/** The usual size of a number from the input, and of one that counts something. */
export const USUAL_INPUT: number = 2 ** 30;
export const USUAL_COUNT: number = 2 ** 24;

/** The usual size of a number that keeps growing. */
export const UNKNOWN: number = Infinity;

export const lesser = (a: bigint, b: bigint): bigint => a < b ? a : b;
export const greater = (a: bigint, b: bigint): bigint => a > b ? a : b;

/** The whole numbers from `low` to `high`. */
export function between(low: bigint, high: bigint, usual?: number): Range {
  [low, high] = [greater(-INFINITE, lesser(low, INFINITE)), greater(-INFINITE, lesser(high, INFINITE))];
  const size = Number(greater(-low, high));
  if (Number.isNaN(usual)) usual = UNKNOWN;
  return {
    low,
    high,
    isReal: false,
    mayBeNaN: false,
    usual: usual === UNKNOWN && size >= EXACT ? usual : Math.min(usual ?? size, size),
  };
}

export function signed(bits: number): Range {
  return between(-(1n << BigInt(bits - 1)), (1n << BigInt(bits - 1)) - 1n);
}

export function unsigned(bits: number): Range {
  return between(0n, (1n << BigInt(bits)) - 1n);
}

export const INT32: Range = signed(32);
export const INT64: Range = signed(64);
/** The runtime's `BigInt` keeps the lowest top word for those that lie on the heap. */
export const INT128: Range = between(signed(128).low + (1n << 64n), signed(128).high - (1n << 64n));
export const UNBOUNDED: Range = between(-INFINITE, INFINITE);
export const ANY_NUMBER: Range = { ...UNBOUNDED, isReal: true, mayBeNaN: true };
export const LENGTH: Range = between(0n, INT32.high, USUAL_COUNT);

export function ofValue(value: number | bigint): Range {
  if (typeof value === "bigint") return between(value, value);
  if (Number.isNaN(value)) return { ...between(0n, 0n), mayBeNaN: true };
  const bound = (round: (x: number) => number): bigint =>
    Number.isFinite(value) ? BigInt(round(value)) : value > 0 ? INFINITE : -INFINITE;
  const isReal = Number.isFinite(value) && (!Number.isInteger(value) || Object.is(value, -0));
  return { ...between(bound(Math.floor), bound(Math.ceil)), isReal };
}

export function magnitude({ low, high }: Range): bigint {
  return greater(-low, high);
}

export function isFinite(range: Range): boolean {
  return !range.mayBeNaN && magnitude(range) < INFINITE;
}

/** Whether it has only whole numbers, of at most this size. */
export function isWhole(range: Range, most: bigint = WIDEST): boolean {
  return !range.isReal && !range.mayBeNaN && magnitude(range) <= most;
}

export function isWithin(range: Range, outer: Range): boolean {
  return !range.isReal && !range.mayBeNaN && range.low >= outer.low && range.high <= outer.high;
}

export function hasZero({ low, high }: Range): boolean {
  return low <= 0n && high >= 0n;
}

/** The whole numbers of `range` that lie in `outer`. */
export function clamped(range: Range, outer: Range): Range {
  const into = (bound: bigint): bigint => greater(outer.low, lesser(bound, outer.high));
  return between(into(range.low), into(range.high), range.usual);
}

/** Both. It is `a` itself if that covers `b`. */
export function union(a: Range | undefined, b: Range | undefined): Range | undefined {
  if (!a || !b || a === b) return a ?? b;
  const isCovered = a.low <= b.low && a.high >= b.high && a.isReal >= b.isReal && a.mayBeNaN >= b.mayBeNaN &&
    a.usual >= b.usual;
  return isCovered ? a : {
    low: lesser(a.low, b.low),
    high: greater(a.high, b.high),
    isReal: a.isReal || b.isReal,
    mayBeNaN: a.mayBeNaN || b.mayBeNaN,
    usual: Math.max(a.usual, b.usual),
  };
}

const STEPS = [
  (1n << 31n) - 4n,
  (1n << 31n) - 1n,
  (1n << 32n) - 1n,
  EXACT,
  WIDEST,
  (1n << 63n) - 4n,
  (1n << 63n) - 1n,
  (1n << 64n) - 1n,
  INT128.high - 1n,
  INFINITE,
];

/** `grown`, with each bound that has passed that of `old` moved on to the next at which a representation ends. */
export function widened(old: Range, grown: Range): Range {
  const up = (bound: bigint): bigint => bound <= 1n ? greater(bound, 0n) : STEPS.find((step) => step >= bound)!;
  const low = grown.low < old.low
    ? grown.low === INT32.low || grown.low === INT64.low ? grown.low : -up(-grown.low)
    : grown.low;
  const high = grown.high > old.high ? up(grown.high) : grown.high;
  const usual = grown.usual > old.usual
    ? grown.usual <= USUAL_COUNT ? USUAL_COUNT : grown.usual <= USUAL_INPUT ? USUAL_INPUT : UNKNOWN
    : grown.usual;
  return { ...grown, low, high, usual };
}

/** A range with the bounds of some values, which is real or may be NaN if an operand is. */
export function spanning(bounds: bigint[], operands: Range[], usual: number): Range {
  const isReal = operands.some((range) => range.isReal);
  return {
    ...between(bounds.reduce(lesser), bounds.reduce(greater), usual),
    isReal,
    mayBeNaN: operands.some((range) => range.mayBeNaN),
  };
}

export function negated(a: Range): Range {
  return { ...a, low: -a.high, high: -a.low };
}

export function sum(a: Range, b: Range): Range {
  const low = a.low === -INFINITE || b.low === -INFINITE ? -INFINITE : a.low + b.low;
  const high = a.high === INFINITE || b.high === INFINITE ? INFINITE : a.high + b.high;
  const [small, large] = [Math.min(a.usual, b.usual), Math.max(a.usual, b.usual)];
  // A count that moves in small steps stays a count.
  const range = spanning([low, high], [a, b], small <= 64 && large >= USUAL_COUNT ? large : small + large);
  const mayCancel = (a.low === -INFINITE && b.high === INFINITE) || (a.high === INFINITE && b.low === -INFINITE);
  return mayCancel ? { ...range, mayBeNaN: true } : range;
}

export function product(a: Range, b: Range, isSquare = false): Range {
  const bounds = [a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high];
  const range = spanning(isSquare ? [0n, bounds[0], bounds[3]] : bounds, [a, b], a.usual * b.usual || 0);
  const mayBeNaN = !isSquare && ((hasZero(a) && !isFinite(b)) || (hasZero(b) && !isFinite(a)));
  return mayBeNaN ? { ...range, mayBeNaN } : range;
}

/** The bounds of `a / b`, rounded outwards. If `isZeroExcluded`, `b` is whole and is taken not to be 0. */
export function quotient(a: Range, b: Range, isZeroExcluded: boolean): Range {
  if (!isFinite(a) || b.mayBeNaN || (hasZero(b) && !isZeroExcluded)) return ANY_NUMBER;
  const divisors = [b.low, b.high, ...hasZero(b) ? [-1n, 1n].filter((one) => one >= b.low && one <= b.high) : []]
    .filter((one) => one);
  const bounds = divisors.flatMap((divisor) =>
    [a.low, a.high].flatMap((bound) => {
      const cut = bound / divisor;
      return bound % divisor ? [cut, cut + (bound < 0n === divisor < 0n ? 1n : -1n)] : [cut];
    })
  );
  return {
    ...spanning(
      bounds.length ? bounds : [0n],
      [],
      a.usual / (hasZero(b) ? 1 : Number(lesser(magnitude(ofValue(b.low)), magnitude(ofValue(b.high))))),
    ),
    isReal: true,
  };
}

/** `a % b`, where `b` is not 0. */
export function remainder(a: Range, b: Range): Range {
  const most = magnitude(b) - (a.isReal || b.isReal || magnitude(b) === INFINITE || !magnitude(b) ? 0n : 1n);
  return spanning(
    [a.low < 0n ? greater(a.low, -most) : 0n, a.high > 0n ? lesser(a.high, most) : 0n],
    [a, b],
    Math.min(a.usual, b.usual),
  );
}

/** The numbers that need no more bits than `a` and `b` do, which is all that `|` and `^` can give. */
export function ofBits(a: Range, b: Range): Range {
  const most = [a.high, b.high, -a.low - 1n, -b.low - 1n, 0n].reduce(greater);
  const mask = most >= INFINITE - 1n ? INFINITE : most ? (1n << BigInt(most.toString(2).length)) - 1n : 0n;
  return between(a.low < 0n || b.low < 0n ? -mask - 1n : 0n, mask, 2 * Math.max(a.usual, b.usual));
}

export function conjunction(a: Range, b: Range): Range {
  const masks = [a, b].filter(({ low }) => low >= 0n);
  return masks.length
    ? between(0n, masks.map(({ high }) => high).reduce(lesser), Math.min(...masks.map(({ usual }) => usual)))
    : ofBits(a, b);
}

/** `a × 2^b`, rounded down. */
export function shifted(a: Range, b: Range): Range {
  const by = (bound: bigint, count: bigint): bigint =>
    count < 0n && magnitude(ofValue(bound)) === INFINITE ? bound : bound << greater(-131n, lesser(count, 131n));
  return spanning(
    [by(a.low, b.low), by(a.low, b.high), by(a.high, b.low), by(a.high, b.high)],
    [],
    b.high > 0n ? a.usual * 2 ** Math.min(Number(b.high), b.usual) : a.usual,
  );
}

/** `a ** b`, for a whole `b` that is not negative. */
export function power(a: Range, b: Range): Range {
  const most = magnitude(a) <= 1n ? 1n : b.high > 130n ? INFINITE : magnitude(a) ** b.high;
  const least = a.low < 0n ? -most : a.low > 0n && !a.isReal ? a.low ** lesser(b.low, 131n) : 0n;
  return spanning([lesser(least, most), most], [a], a.low === a.high && b.low === b.high ? Number(most) : USUAL_INPUT);
}
