/** The helpers of iterators, and what patterns and loops need of them. */
import type { Native } from "./native.ts";

declare const native: Native;

/** The first `count` items, for a pattern. */
export function firstItems<T>(source: Iterable<T>, count: number): T[] {
  const items: T[] = [];
  for (const item of source) if (items.push(item) === count) break;
  return items;
}

/** The items of an iterator that the program has written by hand. */
export function* follow<T>(iterator: Iterator<T>): Generator<T> {
  for (let step = iterator.next(); !step.done; step = iterator.next()) {
    yield step.value ?? native.stop("an iterator gave no value");
  }
}

type Callback<T, U> = (item: T, index: number) => U;

export function* mapIterator<T, U>(source: Iterable<T>, change: Callback<T, U>): Generator<U> {
  let i = 0;
  for (const item of source) yield change(item, i++);
}

export function* flatMapIterator<T, U>(source: Iterable<T>, expand: Callback<T, Iterable<U>>): Generator<U> {
  let i = 0;
  for (const item of source) yield* expand(item, i++);
}

export function* filterIterator<T>(source: Iterable<T>, test: Callback<T, unknown>): Generator<T> {
  let i = 0;
  for (const item of source) if (test(item, i++)) yield item;
}

export function* takeIterator<T>(source: Iterable<T>, count: number): Generator<T> {
  if (!(count > -1)) native.stop(`${count} must be positive`);
  if (count < 1) {
    native.close(source);
    return;
  }
  let taken = 0;
  for (const item of source) {
    yield item;
    if (++taken + 1 > count) break;
  }
}

export function* dropIterator<T>(source: Iterable<T>, count: number): Generator<T> {
  if (!(count > -1)) native.stop(`${count} must be positive`);
  let seen = 0;
  for (const item of source) if (++seen > count) yield item;
}

export function forEachIterator<T>(source: Iterable<T>, visit: Callback<T, void>): void {
  let i = 0;
  for (const item of source) visit(item, i++);
}

export function findIterator<T>(source: Iterable<T>, test: Callback<T, unknown>): T | undefined {
  let i = 0;
  for (const item of source) if (test(item, i++)) return item;
}

export function someIterator<T>(source: Iterable<T>, test: Callback<T, unknown>): boolean {
  let i = 0;
  for (const item of source) if (test(item, i++)) return true;
  return false;
}

export function everyIterator<T>(source: Iterable<T>, test: Callback<T, unknown>): boolean {
  return !someIterator(source, (item, i) => !test(item, i));
}

export function reduceIterator<T, U>(
  source: Iterable<T>,
  add: (total: U, item: T, index: number) => U,
  total: U,
  i = 0,
): U {
  for (const item of source) total = add(total, item, i++);
  return total;
}

/** `reduce` without a first value. */
export function reduceRestIterator<T>(source: IteratorObject<T>, add: (total: T, item: T, index: number) => T): T {
  const first = source.next().value ?? native.stop("Reduce of a done iterator with no initial value");
  return reduceIterator(source, add, first as T, 1);
}
