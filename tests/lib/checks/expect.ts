/** Assertions for the checks. They are plain enough to compile to C++. */
import type { Random } from "../../../lib/kit/random.ts";

let comparisons = 0;

/** How many comparisons have passed, so that two engines can show that they made the same ones. */
export function comparisonsMade() {
  return comparisons;
}

export function expect<T>(what: string, actual: T, expected: T) {
  if (actual !== expected) throw new Error(`${what} is ${actual}, expected ${expected}`);
  comparisons++;
}

export function expectItems<T>(what: string, actual: ArrayLike<T>, expected: ArrayLike<T>) {
  expect(`the length of ${what}`, actual.length, expected.length);
  for (let i = 0; i < actual.length; i++) expect(what, actual[i], expected[i]);
}

export function expectRefusal(message: string, action: () => void) {
  let said = "nothing";
  try {
    action();
  } catch (error) {
    said = (error as Error).message;
  }
  expect("the refusal", said, message);
}

export function randomItems(random: Random, length: number, low: number, high: number): number[] {
  return Array.from({ length }, () => random.between(low, high));
}

export function indexes(length: number): number[] {
  return Array.from({ length }, (_, i) => i);
}

export function sumOf(items: number[]) {
  return items.reduce((sum, item) => sum + item, 0);
}

/** A bigint of up to `bits` random bits, for `bits ≤ 90`. */
export function randomBits(random: Random, bits: number): bigint {
  let value = 0n;
  for (let part = 0; part < 3; part++) value = (value << 30n) + BigInt(random.below(1 << 30));
  return value >> BigInt(90 - bits);
}

/** A random range of `n` items, which may be empty. */
export function randomRange(random: Random, n: number): [number, number] {
  const a = random.between(0, n);
  const b = random.between(0, n);
  return [Math.min(a, b), Math.max(a, b)];
}

export function randomText(random: Random, length: number, letters: string): string {
  return randomItems(random, length, 0, letters.length - 1).map((i) => letters[i]).join("");
}

export function ascending(a: bigint, b: bigint) {
  return a < b ? -1 : a > b ? 1 : 0;
}
