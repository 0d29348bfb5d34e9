/** `Math`. */
import type { Any, Native } from "./native.ts";
import { itemWithin } from "./sequences.ts";

declare const native: Native;

/** The least or the greatest of any number of values. Only a spread needs a loop. */
function extreme(values: Any[], pick: (a: number, b: number) => number, ofNone: number): number {
  if (native.isConstant(values.length, 2)) return pick(+values[0], +values[1]);
  if (native.isConstant(values.length, 3)) return pick(pick(+values[0], +values[1]), +values[2]);
  if (native.isConstant(values.length, 4)) return pick(pick(pick(+values[0], +values[1]), +values[2]), +values[3]);
  let best = native.usuallyFinite(values.length > 0 ? +itemWithin(values, 0) : ofNone);
  if (native.isConstant(values.length, values.length)) {
    native.each(values, (value, i) => i > 0 && (best = pick(best, +value)));
    return best;
  }
  return extremeFrom(best, values, pick);
}

function extremeFrom(best: number, values: Any[], pick: (a: number, b: number) => number): number {
  for (let i = 1; i < values.length; i++) best = pick(best, +itemWithin(values, i));
  return best;
}

/** As V8 does it, for the same last bit: scaled by the largest, and with Kahan's summation. */
function hypot(...values: Any[]): number {
  const sizes: number[] = [];
  let largest = 0;
  native.each(values, (value) => native.push(sizes, native.abs(+value)));
  for (const size of sizes) {
    if (size === Infinity) return Infinity;
    largest = native.max(largest, size);
  }
  if (largest === 0) return 0;
  let sum = 0;
  let excess = 0;
  for (const size of sizes) {
    const term = (size / largest) * (size / largest) - excess;
    const next = sum + term;
    excess = next - sum - term;
    sum = next;
  }
  return native.sqrt(sum) * largest;
}

/** The same for two values, where no compensation arises. */
function hypotOfTwo(x: number, y: number): number {
  const largest = native.max(x, y);
  if (x === Infinity || y === Infinity) return Infinity;
  return largest === 0 ? 0 : native.sqrt((x / largest) * (x / largest) + (y / largest) * (y / largest)) * largest;
}

function sign(x: number): number {
  return x > 0 ? 1 : x < 0 ? -1 : x;
}

export const Math = {
  E: 2.718281828459045,
  LN10: 2.302585092994046,
  LN2: 0.6931471805599453,
  LOG10E: 0.4342944819032518,
  LOG2E: 1.4426950408889634,
  PI: 3.141592653589793,
  SQRT1_2: 0.7071067811865476,
  SQRT2: 1.4142135623730951,

  min: (...values: Any[]): number => extreme(values, (a, b) => native.min(a, b), Infinity),
  max: (...values: Any[]): number => extreme(values, (a, b) => native.max(a, b), -Infinity),
  hypot: (...values: Any[]): number =>
    native.isConstant(values.length, 2) ? hypotOfTwo(native.abs(+values[0]), native.abs(+values[1])) : hypot(...values),
  sign: (x: Any): number => sign(+x),
  pow: (x: Any, y: Any): number => (+x) ** +y,
  random: (): number => native.random(),
  imul: (a: Any, b: Any): number => native.imul(+a, +b),
  atan2: (y: Any, x: Any): number => native.atan2(+y, +x),
  abs: (x: Any): number => native.abs(+x),
  floor: (x: Any): number => native.floor(+x),
  ceil: (x: Any): number => native.ceil(+x),
  round: (x: Any): number => native.round(+x),
  trunc: (x: Any): number => native.trunc(+x),
  fround: (x: Any): number => native.fround(+x),
  clz32: (x: Any): number => native.clz32(+x),
  sqrt: (x: Any): number => native.sqrt(+x),
  cbrt: (x: Any): number => native.cbrt(+x),
  exp: (x: Any): number => native.exp(+x),
  expm1: (x: Any): number => native.expm1(+x),
  log: (x: Any): number => native.log(+x),
  log1p: (x: Any): number => native.log1p(+x),
  log2: (x: Any): number => native.log2(+x),
  log10: (x: Any): number => native.log10(+x),
  sin: (x: Any): number => native.sin(+x),
  cos: (x: Any): number => native.cos(+x),
  tan: (x: Any): number => native.tan(+x),
  asin: (x: Any): number => native.asin(+x),
  acos: (x: Any): number => native.acos(+x),
  atan: (x: Any): number => native.atan(+x),
  sinh: (x: Any): number => native.sinh(+x),
  cosh: (x: Any): number => native.cosh(+x),
  tanh: (x: Any): number => native.tanh(+x),
  asinh: (x: Any): number => native.asinh(+x),
  acosh: (x: Any): number => native.acosh(+x),
  atanh: (x: Any): number => native.atanh(+x),
  [Symbol.toStringTag]: "Math",
};
