/** `Object`. */
import { checkFunction, checkObject, describe, toKey, toObject } from "./conversions.ts";
import { ArrayIterator } from "./iteration.ts";
import { eachKey, eachProperty, isListed, keysOf, ownerOf } from "./keys.ts";
import { type Any, Failure, type Native } from "./native.ts";
import { inherits } from "./operations.ts";
import {
  defineProperty,
  describeProperty,
  FROZEN,
  hasIntegrity,
  isMessage,
  isRestricted,
  NOT_EXTENSIBLE,
  restrict,
  SEALED,
} from "./properties.ts";

declare const native: Native;

export class Object {
  constructor(value?: Any) {
    if (!native.isNullish(value) && new.target === Object) return toObject(value);
  }

  static $call(value?: Any): Any {
    return native.isNullish(value) ? {} : toObject(value);
  }

  static keys(object: Any): string[] {
    return keysOf(ownerOf(object));
  }

  static values(object: Any): Any[] {
    const values: Any[] = [];
    eachProperty(ownerOf(object), (key, read) => {
      if (typeof key === "string") native.push(values, read());
    });
    return values;
  }

  static entries(object: Any): Any[] {
    const entries: Any[] = [];
    eachProperty(ownerOf(object), (key, read) => {
      if (typeof key === "string") native.push(entries, [key, read()]);
    });
    return entries;
  }

  static fromEntries(entries: Any): Any {
    const object = {};
    for (const entry of entries) {
      checkObject(entry);
      const key = entry[0], value = entry[1];
      native.setOwn(object, toKey(key), value);
    }
    return object;
  }

  static groupBy(items: Any, keyOf: Any): Any {
    checkFunction(keyOf);
    const groups = native.create(null);
    let index = 0;
    for (const item of items) {
      const key = toKey(keyOf(item, index++));
      if (!native.hasOwn(groups, key)) native.setOwn(groups, key, []);
      native.push(native.getOwn(groups, key), item);
    }
    return groups;
  }

  static assign(target: Any, ...sources: Any[]): Any {
    const object = toObject(target);
    native.each(sources, (source) => {
      if (!native.isNullish(source)) eachProperty(ownerOf(source), (key, read) => object[key] = read());
    });
    return object;
  }

  static is(a: Any, b: Any): boolean {
    return native.same(a, b) && (typeof a !== "number" || typeof b !== "number" || a !== 0 || 1 / a === 1 / b);
  }

  static hasOwn(object: Any, key: Any): boolean {
    return hasOwn(toObject(object), toKey(key));
  }

  static create(prototype: Any, properties?: Any): Any {
    checkPrototype(prototype);
    const object = native.create(prototype);
    return properties === undefined ? object : Object.defineProperties(object, properties);
  }

  static getPrototypeOf(object: Any): Any {
    // The three kinds of an array's iterator are classes only here.
    return toObject(object).$index !== undefined ? ArrayIterator.prototype : native.prototypeOf(toObject(object));
  }

  static setPrototypeOf(object: Any, prototype: Any): Any {
    checkPrototype(prototype);
    if (!setPrototype(toObject(object), prototype)) native.fail(Failure.TypeError, "Cannot set this prototype");
    return object;
  }

  static defineProperty(object: Any, key: Any, descriptor: Any): Any {
    checkObject(object);
    const name = toKey(key);
    if (!defineProperty(object, name, descriptor)) {
      native.fail(Failure.TypeError, `Cannot redefine property: ${String(name)}`);
    }
    return object;
  }

  static defineProperties(object: Any, descriptors: Any): Any {
    checkObject(object);
    eachProperty(ownerOf(descriptors), (key, read) => Object.defineProperty(object, key, read()));
    return object;
  }

  static getOwnPropertyDescriptor(object: Any, key: Any): Any {
    return describeProperty(toObject(object), toKey(key));
  }

  static getOwnPropertyDescriptors(value: Any): Any {
    const object = toObject(value);
    const descriptors = {};
    eachKey(object, (key) => native.setOwn(descriptors, key, describeProperty(object, key)));
    return descriptors;
  }

  static getOwnPropertyNames(object: Any): string[] {
    const names: string[] = [];
    eachKey(ownerOf(object), (key) => {
      if (typeof key === "string") native.push(names, key);
    });
    return names;
  }

  static getOwnPropertySymbols(object: Any): symbol[] {
    const symbols: symbol[] = [];
    eachKey(ownerOf(object), (key) => {
      if (typeof key === "symbol") native.push(symbols, key);
    });
    return symbols;
  }

  static preventExtensions(object: Any): Any {
    if (native.isObject(object)) restrict(object, NOT_EXTENSIBLE);
    return object;
  }

  static seal(object: Any): Any {
    if (native.isObject(object)) restrict(object, SEALED);
    return object;
  }

  static freeze(object: Any): Any {
    if (native.isObject(object)) restrict(object, FROZEN);
    return object;
  }

  static isExtensible(object: Any): boolean {
    return native.isObject(object) && !hasIntegrity(object, NOT_EXTENSIBLE);
  }

  static isSealed(object: Any): boolean {
    return !native.isObject(object) || isRestricted(object, SEALED);
  }

  static isFrozen(object: Any): boolean {
    return !native.isObject(object) || isRestricted(object, FROZEN);
  }

  hasOwnProperty(key: Any): boolean {
    const name = toKey(key);
    return hasOwn(toObject(this), name);
  }

  isPrototypeOf(value: Any): boolean {
    return native.isObject(value) && inherits(value, toObject(this));
  }

  propertyIsEnumerable(key: Any): boolean {
    const name = toKey(key);
    return isListed(ownerOf(this), name);
  }

  valueOf(): Any {
    return toObject(this);
  }

  toString(this: Any): string {
    if (native.isNullish(this)) return this === null ? "[object Null]" : "[object Undefined]";
    const tag = this[Symbol.toStringTag];
    return `[object ${typeof tag === "string" ? tag : builtinTag(this)}]`;
  }

  toLocaleString(): string {
    return this.toString();
  }
}

function hasOwn(object: Any, key: PropertyKey): boolean {
  return native.hasOwn(object, key) || isMessage(object, key);
}

function checkPrototype(prototype: Any): void {
  if (prototype !== null && !native.isObject(prototype)) {
    native.fail(Failure.TypeError, `Object prototype may only be an Object or null: ${describe(prototype)}`);
  }
}

export function hasPrototype(object: Any, prototype: Any): boolean {
  return native.withPrototype(object, (own) => own === prototype);
}

/** OrdinarySetPrototypeOf. Says whether the change was allowed. */
export function setPrototype(object: Any, prototype: Any): boolean {
  if (hasIntegrity(object, NOT_EXTENSIBLE)) return hasPrototype(object, prototype);
  if (prototype !== null && (prototype === object || inherits(prototype, object))) return false;
  native.setPrototype(object, prototype);
  return true;
}

function builtinTag(value: Any): string {
  if (native.isArray(value)) return "Array";
  if (typeof value === "function") return "Function";
  const primitive = typeof value === "object" ? value.$primitive : value;
  if (typeof primitive === "string") return "String";
  if (typeof primitive === "number") return "Number";
  if (typeof primitive === "boolean") return "Boolean";
  if (value.$errorName !== undefined) return "Error";
  if (value.$time !== undefined) return "Date";
  return value.$source !== undefined ? "RegExp" : "Object";
}
