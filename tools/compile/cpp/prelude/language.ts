/** The steps of spreads, patterns, loose equality and the like, where they are more than an instruction. */
import { toPrimitive } from "./conversions.ts";
import { getIterator } from "./iteration.ts";
import { type Any, Failure, type Native, type Table } from "./native.ts";

declare const native: Native & {
  /** `value`, without the undefined of a slot that may be unset. */
  assigned(value: Any): Any;
  orderedKeys(table: Table): Any[];
  keyFromTable(key: Any): Any;
  /** The keys of a sparse array that are no indices. */
  oddKeys(array: Any[]): string[];
};

export function throwTypeError(message: string): never {
  native.fail(Failure.TypeError, message);
}

export function throwReferenceError(message: string): never {
  native.fail(Failure.ReferenceError, message);
}

export function requireObject(value: Any): void {
  if (native.isNullish(value)) native.fail(Failure.TypeError, "Cannot destructure undefined or null");
}

function isPacked(items: Any): boolean {
  return native.isArray(items) && native.isDense(items) && !native.mayHaveHoles(items);
}

/** `[...source]`. */
export function listOf(source: Any): Any[] {
  if (isPacked(source)) return native.slice(source, 0, source.length);
  const items: Any[] = [];
  appendAll(items, source);
  return items;
}

export function appendAll(items: Any[], source: Any): void {
  if (isPacked(source) && source.constructor === Array) {
    for (let i = 0, length = source.length; i < length; i++) native.push(items, native.item(source, i));
  } else {
    for (const item of source) native.push(items, item);
  }
}

/** The items from `first` on, for the rest of a pattern or of some arguments. */
export function restOf(items: Any, first: number): Any[] {
  if (isPacked(items)) return native.slice(items, native.min(first, items.length), items.length);
  const rest: Any[] = [];
  for (let i = first; i < items.length; i++) {
    native.push(rest, native.has(items, i) ? native.item(items, i) : undefined);
  }
  return rest;
}

/** What an array or an `Unpacker` has for one part of a pattern, or for its rest. */
export function partOf(items: Any, index: number, isRest: boolean): Any {
  if (isRest) return items.$take === undefined ? restOf(items, index) : items.$takeRest(index);
  return items.$take === undefined ? items[index] : items.$take(index);
}

/** The first `count` items, for a pattern. */
export function firstItems(source: Any, count: number): Any[] {
  const items: Any[] = [];
  if (count === 0) getIterator(source).$close?.();
  else {
    // An array gets here only if the program has replaced its iterator.
    for (const item of native.isArray(source) ? getIterator(source) : source) {
      native.push(items, item);
      if (items.length >= count) break;
    }
  }
  return items;
}

/** The item that an iterator of the internal protocol has advanced to. */
export function currentOf(iterator: Any): Any {
  return native.assigned(iterator.$current);
}

export function closeAsyncIterator(iterator: Any): void {
  iterator.return?.();
}

export function eachInList(items: Any[], visit: (item: Any, index: number) => void): void {
  for (let i = 0, count = items.length; i < count; i++) {
    visit(isPacked(items) || native.has(items, i) ? native.item(items, i) : undefined, i);
  }
}

type Visit = (key: Any, held: Any, isMethod: boolean) => void;

export function eachInTable(table: Table, visit: Visit): void {
  for (const key of native.orderedKeys(table)) {
    if (!native.tableHas(table, key)) continue;
    visit(
      typeof key === "number" ? `${key}` : native.keyFromTable(key),
      native.assigned(native.tableGet(table, key)),
      false,
    );
  }
}

export function eachOddKey(array: Any, visit: Visit): void {
  for (const key of native.oddKeys(array)) {
    visit(key, array[key === "undefined" ? undefined! : key === "null" ? null! : +key], false);
  }
}

/** `receiver[key] = value`, where the search for a setter has got to `object`. */
export function assignFrom(object: Any, key: PropertyKey, value: Any, receiver: Any): void {
  native.set(object, key, value, receiver);
}

/** IsLooselyEqual. */
export function looselyEqual(a: Any, b: Any): boolean {
  if (native.isNullish(a)) return native.isNullish(b);
  if (native.isNullish(b)) return false;
  if (native.isObject(a) && native.isObject(b)) return a === b;
  return arePrimitivesEqual(
    native.isObject(a) ? toPrimitive(a, "default") : a,
    native.isObject(b) ? toPrimitive(b, "default") : b,
  );
}

function arePrimitivesEqual(a: Any, b: Any): boolean {
  if (typeof a === "string" && typeof b === "string") return a === b;
  if (typeof a === "symbol" || typeof b === "symbol" || native.isNullish(a) || native.isNullish(b)) return a === b;
  return typeof a === "bigint" || typeof b === "bigint" ? a <= b && a >= b : +a === +b;
}

/** What `using` calls when its block is left. */
export function disposerOf(resource: Any, isAsync: boolean): () => Any {
  if (native.isNullish(resource)) return () => {};
  const method = (isAsync ? resource[Symbol.asyncDispose] : undefined) ?? resource[Symbol.dispose];
  if (typeof method !== "function") native.fail(Failure.TypeError, "Object is not disposable");
  return () => native.apply(method, resource, []);
}
