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

export function toSpliced<T>(items: T[], start: number, ...rest: [number, ...T[]]): T[] {
  const copy = [...items];
  copy.splice(start, ...rest);
  return copy;
}

export function union<T>(a: Set<T>, b: Set<T>): Set<T> {
  return new Set([...a, ...b.keys()]);
}

/** Its order is that of the smaller set. */
export function intersection<T>(a: Set<T>, b: Set<T>): Set<T> {
  const common = a.size <= b.size ? [...a].filter((item) => b.has(item)) : [...b.keys()].filter((item) => a.has(item));
  return new Set(common);
}

export function difference<T>(a: Set<T>, b: Set<T>): Set<T> {
  return new Set([...a].filter((item) => !b.has(item)));
}

export function symmetricDifference<T>(a: Set<T>, b: Set<T>): Set<T> {
  return union(difference(a, b), difference(new Set(b.keys()), a));
}

export function isSubsetOf<T>(a: Set<T>, b: Set<T>): boolean {
  return a.size <= b.size && [...a].every((item) => b.has(item));
}

export function isSupersetOf<T>(a: Set<T>, b: Set<T>): boolean {
  return a.size >= b.size && [...b.keys()].every((item) => a.has(item));
}

export function isDisjointFrom<T>(a: Set<T>, b: Set<T>): boolean {
  return intersection(a, b).size === 0;
}

export function groupBy<K, T>(items: Iterable<T>, keyOf: (item: T, index: number) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  let i = 0;
  for (const item of items) {
    const key = keyOf(item, i++);
    if (groups.has(key)) groups.get(key)!.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function groupByText<T>(items: Iterable<T>, keyOf: (item: T, index: number) => unknown): Record<string, T[]> {
  return objectOf(groupBy(items, (item, i) => `${keyOf(item, i)}`));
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

export function mapEntries<V, T>(object: Record<string, V>, each: (key: string, value: V) => T): T[] {
  return Object.entries(object).map(([key, value]) => each(key, value));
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

function clonePart(value: unknown): unknown {
  return typeof value === "object" || typeof value === "function" ? native.copyOnce(value, clonePart) : value;
}

/** `structuredClone`. */
export function clone(value: unknown): unknown {
  native.forgetCopies();
  return clonePart(value);
}

export function bind<T>(target: (...all: T[]) => unknown, self: unknown, ...first: T[]): (...rest: T[]) => unknown {
  return (...rest) => target.call(self, ...first, ...rest);
}

export function resolved<T>(value: T): Promise<T> {
  return Promise.resolve(value);
}

export function assert(condition: unknown, message: unknown = "Assertion failed"): void {
  if (!condition) throw new Error(`${message}`);
}
