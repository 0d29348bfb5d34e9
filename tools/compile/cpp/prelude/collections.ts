/** The parts of JavaScript's library that are simplest in TypeScript itself. Each use gets a copy for its own types. */
import type { Native } from "./native.ts";

declare const native: Native;

export function flat<T>(nested: (T | T[])[]): T[] {
  const items: T[] = [];
  nested.forEach((part) => Array.isArray(part) ? part.forEach((item) => items.push(item)) : items.push(part));
  return items;
}

export function withItem<T>(items: T[], index: number, value: T): T[] {
  if (index >= items.length || index < -items.length) native.stop(`Invalid index : ${index}`);
  const copy = items.slice();
  copy.fill(value, index, index + 1 || items.length);
  return copy;
}

export function take<T>(source: Iterable<T>, count: number): T[] {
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

export function mapOf<K, V>(entries: Iterable<[K, V]>): Map<K, V> {
  const map = new Map<K, V>();
  for (const [key, value] of entries) map.set(key, value);
  return map;
}

export function objectOf<V>(entries: Iterable<[string, V]>): Record<string, V> {
  const object: Record<string, V> = {};
  for (const [key, value] of entries) object[key] = value;
  return object;
}

export function assign<V>(target: Record<string, V>, source: Record<string, V>): Record<string, V> {
  for (const key of Object.keys(source)) target[key] = source[key];
  return target;
}

export function keysOfList(items: ArrayLike<unknown>): string[] {
  const keys: string[] = [];
  for (let i = 0; i < items.length; i++) if (typeof items === "string" || i in items) keys.push(`${i}`);
  return keys;
}

export function valuesOfList<T>(items: ArrayLike<T>): T[] {
  return keysOfList(items).map((key) => items[+key]);
}

export function entriesOfList<T>(items: ArrayLike<T>): [string, T][] {
  return keysOfList(items).map((key) => [key, items[+key]]);
}

/** `JSON.parse(JSON.stringify(value))`. */
export function copyAsJson(value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => copyAsJson(item));
  if (native.isPlain(value)) return objectOf(Object.entries(value).map(([key, item]) => [key, copyAsJson(item)]));
  const survives = typeof value === "number"
    ? isFinite(value)
    : typeof value === "string" || typeof value === "boolean" || value === null;
  return survives ? value : native.stop("JSON would change this value; copy it with `map` and `slice`");
}

/** `structuredClone`. */
export function clone(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  const parts = Array.isArray(value)
    ? value
    : native.isPlain(value)
    ? Object.values(value)
    : native.stop("structuredClone is given an instance; copy it by hand");
  const objects = parts.filter((part) => typeof part === "object" && part !== null);
  if (new Set(objects).size < objects.length) {
    native.stop("structuredClone is given shared parts; copy with `map` and `slice`");
  }
  return Array.isArray(value)
    ? value.map((item) => clone(item))
    : objectOf(Object.entries(value).map(([key, item]) => [key, clone(item)]));
}

export function resolved<T>(value: T): Promise<T> {
  return Promise.resolve(value);
}

export function assert(condition: unknown, message: unknown = "Assertion failed"): void {
  if (!condition) throw new Error(`${message}`);
}
