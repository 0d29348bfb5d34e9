/** Listing an object's own properties. */
import { toKey, toObject } from "./conversions.ts";
import type { Any, Native } from "./native.ts";

declare const native: Native;

/** What has properties like those of `value`. A string stands for its own box. */
export function ownerOf(value: Any): Any {
  return typeof value === "string" ? value : toObject(value);
}

function hasItems(object: Any): boolean {
  return typeof object === "string" || native.isArray(object) || native.isTyped(object);
}

function eachIndex(items: Any, visit: (index: number, isEnumerable: boolean) => void): void {
  for (let i = native.nextIndex(items, 0); i < items.length; i = native.nextIndex(items, i + 1)) {
    if (native.hasOwn(items, i)) visit(i, isEnumerable(native.getOwn(items, i), false));
  }
}

function isEnumerable(held: Any, isMethod: boolean): boolean {
  return native.isDescriptor(held) ? native.descriptorFields(held).$isEnumerable : !isMethod;
}

/** Calls `visit` on each own key, in order. */
export function eachKey(object: Any, visit: (key: string | symbol, isEnumerable: boolean) => void): void {
  if (hasItems(object)) {
    eachIndex(object, (i, isEnumerable) => visit(`${i}`, isEnumerable));
    if (!native.isTyped(object)) visit("length", false);
  }
  if (typeof object === "string") return;
  native.eachOwn(object, (key, held, isMethod) => visit(key, isEnumerable(held, isMethod)));
}

/** Calls `visit` on each enumerable own property that is not an item. `read` runs a getter, if it has one. */
export function eachNamed(object: Any, visit: (key: string | symbol, read: () => Any) => void): void {
  native.eachOwn(object, (key, held, isMethod) => {
    if (!isEnumerable(held, isMethod)) return;
    visit(key, () => native.isDescriptor(held) ? native.descriptorFields(held).$read(object) : held);
  }, true);
}

/** Calls `visit` on each enumerable own property. */
export function eachProperty(object: Any, visit: (key: string | symbol, read: () => Any) => void): void {
  if (hasItems(object)) {
    eachIndex(object, (i, isEnumerable) => isEnumerable && visit(`${i}`, () => native.item(object, i)));
  }
  if (typeof object !== "string") eachNamed(object, visit);
}

/** Whether the object has an enumerable own property with this key. */
export function isListed(object: Any, key: PropertyKey): boolean {
  return native.hasOwn(object, key) && isEnumerable(native.getOwn(object, key), native.isHidden(object, key));
}

/** `Object.keys`. */
export function keysOf(object: Any): string[] {
  const keys: string[] = [];
  eachKey(object, (key, isEnumerable) => {
    if (isEnumerable && typeof key === "string") native.push(keys, key);
  });
  return keys;
}

/** The keys that `for…in` visits. */
export function forInKeys(value: Any): string[] {
  if (native.isNullish(value)) return [];
  const object = ownerOf(value);
  const keys = keysOf(object);
  if (typeof object !== "string") addInherited(keys, object, object);
  return keys;
}

/** Adds the keys that `heir` inherits through `object`, and does not hide. */
function addInherited(keys: string[], object: Any, heir: Any): void {
  native.withPrototype(object, (prototype) => {
    if (prototype === null) return;
    eachNamed(prototype, (key) => {
      if (typeof key === "string" && !native.hasOwn(heir, key) && !keys.includes(key)) native.push(keys, key);
    });
    addInherited(keys, prototype, heir);
  });
}

/** CopyDataProperties: `{ ...source }`, and the rest of a pattern. */
export function copyProperties(target: Any, source: Any, ...omitted: Any[]): Any {
  if (native.isNullish(source)) return target;
  eachProperty(ownerOf(source), (key, read) => {
    if (!isAmong(key, ...omitted)) native.setOwn(target, key, read());
  });
  return target;
}

/** It recurs, and does not loop, so that it folds when the keys are constants. */
function isAmong(key: string | symbol, first?: Any, ...others: Any[]): boolean {
  if (arguments.length === 1) return false;
  const other = toKey(first);
  return key === (typeof other === "number" ? `${other}` : other) || isAmong(key, ...others);
}
