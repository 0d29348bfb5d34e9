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
