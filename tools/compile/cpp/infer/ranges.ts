/** Interval arithmetic on whole numbers and bigints. */

/** The values from `lo` to `hi`. */
export interface Range {
  lo: bigint;
  hi: bigint;
}

/** As a bound, this stands for no bound. */
const HUGE: bigint = 1n << 200n;
/** Every bigint. */
export const UNBOUNDED: Range = { lo: -HUGE, hi: HUGE };
/** The whole numbers that a double holds exactly. */
export const SAFE: Range = { lo: -(1n << 53n), hi: 1n << 53n };
/** What a whole number may reach through sums that are not checked. The sum of two of them fits in 64 bits. */
export const UNCHECKED_SUMS: Range = signed(60);
export const INT32: Range = signed(32);
export const INT64: Range = signed(64);
export const UINT64: Range = unsigned(64);
/** What is kept in 128 bits. */
export const INT128: Range = signed(127);

/** Where a range that keeps growing is sent, so that inference ends. */
const THRESHOLDS = [
  0n,
  1n << 8n,
  1n << 16n,
  1n << 31n,
  1n << 32n,
  (1n << 53n) + 1n,
  1n << 63n,
  1n << 64n,
  1n << 126n,
  HUGE + 1n,
];

export function signed(bits: number): Range {
  return { lo: -(1n << BigInt(bits - 1)), hi: (1n << BigInt(bits - 1)) - 1n };
}

export function unsigned(bits: number): Range {
  return { lo: 0n, hi: (1n << BigInt(bits)) - 1n };
}

export function within(inner: Range, outer: Range): boolean {
  return inner.lo >= outer.lo && inner.hi <= outer.hi;
}

/** The least range that holds all of `values`. */
export function spanning(...values: bigint[]): Range {
  const [lo, hi] = [values.reduce((a, b) => a < b ? a : b), values.reduce((a, b) => a > b ? a : b)];
  const far = HUGE >> 70n;
  return { lo: lo < -far ? -HUGE : lo > far ? far : lo, hi: hi > far ? HUGE : hi < -far ? -far : hi };
}

/** The part of `range` that lies in `bounds`, or its nearest end. */
export function clamped(range: Range, bounds: Range): Range {
  const clamp = (value: bigint): bigint => value < bounds.lo ? bounds.lo : value > bounds.hi ? bounds.hi : value;
  return { lo: clamp(range.lo), hi: clamp(range.hi) };
}

/** Moves each end of `now` that has passed `before` out to a threshold. */
export function widened(before: Range, now: Range): Range {
  const lo = now.lo >= before.lo
    ? now.lo
    : clamped({ lo: -THRESHOLDS.find((step) => -step <= now.lo)!, hi: 0n }, UNBOUNDED).lo;
  return { lo, hi: now.hi > before.hi ? THRESHOLDS.find((step) => step > now.hi)! - 1n : now.hi };
}

/** The greatest absolute value in a range. */
export function magnitude({ lo, hi }: Range): bigint {
  return -lo > hi ? -lo : hi;
}

export function holdsZero({ lo, hi }: Range): boolean {
  return lo <= 0n && hi >= 0n;
}

function corners(a: Range, b: Range, apply: (x: bigint, y: bigint) => bigint): Range {
  return spanning(apply(a.lo, b.lo), apply(a.lo, b.hi), apply(a.hi, b.lo), apply(a.hi, b.hi));
}

const EXACT: Record<string, (x: bigint, y: bigint) => bigint> = {
  "&": (x, y) => x & y,
  "|": (x, y) => x | y,
  "^": (x, y) => x ^ y,
  "%": (x, y) => y ? x % y : 0n,
};

/** The range of `a operator b` on bigints. `/` rounds towards zero. */
export function rangeOf(operator: string, a: Range, b: Range): Range {
  if (a.lo === a.hi && b.lo === b.hi && operator in EXACT) return spanning(EXACT[operator](a.lo, b.lo));
  const keepsHuge = (apply: (x: bigint, y: bigint) => bigint) => (x: bigint, y: bigint): bigint =>
    x === HUGE || x === -HUGE ? (y < 0n ? -x : x) : apply(x, y);
  const isSmallCount = within(b, { lo: 0n, hi: 200n });
  switch (operator) {
    case "+":
      return spanning(
        a.lo === -HUGE || b.lo === -HUGE ? -HUGE : a.lo + b.lo,
        a.hi === HUGE || b.hi === HUGE ? HUGE : a.hi + b.hi,
      );
    case "-":
      return rangeOf("+", a, { lo: -b.hi, hi: -b.lo });
    case "*":
      return corners(a, b, (x, y) => x * y);
    case "/":
      if (!holdsZero(b)) return corners(a, b, keepsHuge((x, y) => x / y));
      return a.lo >= 0n && b.lo >= 0n ? spanning(0n, a.hi) : spanning(-magnitude(a), magnitude(a));
    case "%": {
      const most = magnitude(b) ? magnitude(b) - 1n : 0n;
      return clamped(spanning(a.lo, 0n, a.hi), spanning(-most, most));
    }
    case "**":
      if (isSmallCount && a.lo > 0n) return corners(a, b, (x, y) => x ** y);
      return isSmallCount
        ? spanning(-(magnitude(a) ** b.hi), 1n, magnitude(a) ** b.hi)
        : a.lo >= 0n
        ? spanning(0n, HUGE)
        : UNBOUNDED;
    case "<<":
      return isSmallCount ? corners(a, b, (x, y) => x << y) : a.lo >= 0n ? spanning(0n, HUGE) : UNBOUNDED;
    case ">>":
      if (b.lo < 0n) return a.lo >= 0n ? spanning(0n, HUGE) : UNBOUNDED;
      return corners(a, clamped(b, { lo: 0n, hi: 200n }), keepsHuge((x, y) => x >> y));
  }
  const positives = [a, b].filter(({ lo }) => lo >= 0n).map(({ hi }) => hi);
  if (operator === "&" && positives.length) {
    return spanning(0n, spanning(...positives).lo === HUGE >> 70n ? HUGE : spanning(...positives).lo);
  }
  const bits = Math.max(...[a.hi, b.hi, ~a.lo, ~b.lo].map((end) => end > 0n ? end.toString(2).length : 0));
  const all = positives.length === 2 ? unsigned(bits) : signed(bits + 1);
  return spanning(all.lo, all.hi);
}
