/** The methods that arrays, typed arrays and array-like objects share. */
import { checkFunction, endOf, startOf, toInteger, toLength } from "./conversions.ts";
import { type Any, Failure, type Native } from "./native.ts";

declare const native: Native;

/** LengthOfArrayLike. */
export function lengthOf(items: Any): number {
  return native.isArray(items) || native.isTyped(items) || typeof items === "string"
    ? items.length
    : toLength(items.length);
}

/** `items[index]`, for a whole index from 0 up. */
export function itemAt(items: Any, index: number): Any {
  return native.has(items, index) ? native.item(items, index) : native.missing();
}

/** The item at an index that is within the length now. */
export function itemWithin(items: Any, index: number): Any {
  return isPacked(items) ? native.item(items, index) : itemAt(items, index);
}

/** Whether it has an item at every index within its length, whenever the program runs. */
export function isPacked(items: Any): boolean {
  return typeof items === "string" || native.isTyped(items) || (native.isArray(items) && !native.mayHaveHoles(items));
}

/** Moves `count` items, and the holes among them, from one index to another. */
export function moveItems(items: Any, to: number, from: number, count: number): void {
  if (native.isDense(items)) return native.move(items, to, items, from, count);
  for (let step = 0; step < count; step++) {
    const i = to < from ? step : count - 1 - step;
    moveItem(items, to + i, from + i);
  }
}

function moveItem(items: Any, to: number, from: number): void {
  if (native.has(items, from)) items[to] = native.item(items, from);
  else delete items[to];
}

export function at(items: Any, position: Any): Any {
  const length = lengthOf(items);
  const offset = toInteger(position);
  const index = offset < 0 ? length + offset : offset;
  return index >= 0 && index < length ? itemAt(items, index) : native.missing();
}

export function forEach(items: Any, visit: Any, self: Any): void {
  const length = lengthOf(items);
  checkFunction(visit);
  for (let i = 0; i < length; i++) {
    if (native.has(items, i)) native.apply(visit, self, [native.item(items, i), i, items]);
  }
}

/** Whether the test of some item gives `wanted`. */
export function someGives(wanted: boolean, items: Any, test: Any, self: Any): boolean {
  const length = lengthOf(items);
  checkFunction(test);
  for (let i = 0; i < length; i++) {
    if (native.has(items, i) && !!native.apply(test, self, [native.item(items, i), i, items]) === wanted) return true;
  }
  return false;
}

/** The four methods that find. `wanted` says what to return. */
export function find(wanted: "item" | "index", isBackwards: boolean, items: Any, test: Any, self: Any): Any {
  const length = lengthOf(items);
  checkFunction(test);
  for (let step = 0; step < length; step++) {
    const index = isBackwards ? length - 1 - step : step;
    const item = itemAt(items, index);
    if (native.apply(test, self, [item, index, items])) return wanted === "item" ? item : index;
  }
  return wanted === "item" ? native.missing() : -1;
}

/** The items that pass a test, in an array. */
export function filter(items: Any, test: Any, self: Any): Any[] {
  const length = lengthOf(items);
  checkFunction(test);
  const kept: Any[] = [];
  for (let i = 0; i < length; i++) {
    if (!native.has(items, i)) continue;
    const item = native.item(items, i);
    if (native.apply(test, self, [item, i, items])) native.push(kept, item);
  }
  return kept;
}

/** `reduce` and `reduceRight`. `start` holds the first total, if one was given. */
export function reduce(isBackwards: boolean, items: Any, combine: Any, start: Any[]): Any {
  const length = lengthOf(items);
  checkFunction(combine);
  let step = 0;
  let total;
  if (start.length > 0) total = start[0];
  else {
    while (!isPacked(items) && step < length && !native.has(items, isBackwards ? length - 1 - step : step)) step++;
    if (step === length) native.fail(Failure.TypeError, "Reduce of empty array with no initial value");
    total = native.item(items, isBackwards ? length - 1 - step : step);
    step++;
  }
  for (; step < length; step++) {
    const i = isBackwards ? length - 1 - step : step;
    if (native.has(items, i)) total = combine(total, native.item(items, i), i, items);
  }
  return total;
}

export function indexOf(items: Any, wanted: Any, from: Any): number {
  const length = lengthOf(items);
  for (let i = from === undefined || length === 0 ? 0 : startOf(from, length); i < length; i++) {
    if (native.has(items, i) && native.item(items, i) === wanted) return i;
  }
  return -1;
}

/** `from` holds the index to start at, if one was given. */
export function lastIndexOf(items: Any, wanted: Any, from: Any[]): number {
  const length = lengthOf(items);
  const offset = from.length > 0 && length > 0 ? toInteger(from[0]) : -1;
  for (let i = offset < 0 ? length + offset : native.min(offset, length - 1); i >= 0; i--) {
    if (native.has(items, i) && native.item(items, i) === wanted) return i;
  }
  return -1;
}

export function includes(items: Any, wanted: Any, from: Any): boolean {
  const length = lengthOf(items);
  for (let i = from === undefined || length === 0 ? 0 : startOf(from, length); i < length; i++) {
    if (native.has(items, i) ? native.same(native.item(items, i), wanted) : wanted === undefined) return true;
  }
  return false;
}

export function join(items: Any, between: Any): string {
  const length = lengthOf(items);
  const separator = between === undefined ? "," : `${between}`;
  // A pair, as in a key, stays a tuple.
  if (native.isArray(items) && native.isConstant(length, length) && length >= 2 && length <= 4) {
    const two = `${textAt(items, 0)}${separator}${textAt(items, 1)}`;
    const three = length > 2 ? `${two}${separator}${textAt(items, 2)}` : two;
    return length > 3 ? `${three}${separator}${textAt(items, 3)}` : three;
  }
  if (native.isTyped(items) || (native.isDense(items) && isPacked(items) && native.holdsPrimitives(items))) {
    return native.join(items, separator);
  }
  let text = "";
  for (let i = 0; i < length; i++) {
    if (i > 0) text += separator;
    text += textAt(items, i);
  }
  return text;
}

/** What `join` writes for one place. A number stays one. */
function textAt(items: Any, index: number): string | number {
  const item = itemAt(items, index);
  return typeof item === "number" ? item : native.isNullish(item) ? "" : `${item}`;
}

export function toLocaleString(items: Any): string {
  return join(Array.from(items, (item: Any) => native.isNullish(item) ? "" : item.toLocaleString()), ",");
}

export function reverse(items: Any): Any {
  for (let low = 0, high = lengthOf(items) - 1; low < high; low++, high--) {
    if (isPacked(items) || native.has(items, low)) {
      const item = native.item(items, low);
      if (isPacked(items) || native.has(items, high)) native.put(items, low, native.item(items, high));
      else delete items[low];
      native.put(items, high, item);
    } else if (native.has(items, high)) {
      native.put(items, low, native.item(items, high));
      delete items[high];
    }
  }
  return items;
}

export function fill(items: Any, value: Any, start: Any, end: Any): Any {
  const length = lengthOf(items);
  const from = startOf(start, length);
  const to = endOf(end, length);
  if (native.isDense(items)) native.fill(items, value, from, start === undefined ? to : native.max(from, to));
  else for (let i = from; i < to; i++) native.put(items, i, value);
  return items;
}

export function copyWithin(items: Any, target: Any, start: Any, end: Any): Any {
  const length = lengthOf(items);
  const to = startOf(target, length);
  const from = startOf(start, length);
  const count = native.min(endOf(end, length) - from, length - to);
  if (count > 0) moveItems(items, to, from, count);
  return items;
}

export function checkOrder(order: Any): void {
  if (order !== undefined && typeof order !== "function") {
    native.fail(Failure.TypeError, "The comparison function must be either a function or undefined");
  }
}

/** The index that `with` replaces. */
export function replacedIndex(position: Any, length: number): number {
  const offset = toInteger(position);
  const index = offset < 0 ? length + offset : offset;
  if (index < 0 || index >= length) native.fail(Failure.RangeError, `Invalid index : ${offset}`);
  return index;
}
