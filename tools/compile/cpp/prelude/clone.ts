/**
 * `structuredClone`. Two things keep the types of the parts from merging: each object remembers its own copy, and the
 * recursion never passes a copy on.
 */
import { eachNamed } from "./keys.ts";
import type { Any, Native } from "./native.ts";
import { isPacked } from "./sequences.ts";

declare const native: Native;

let round = 0;

export function structuredClone(value: Any): Any {
  round++;
  return cloned(value, false);
}

function remember(object: Any, copy: Any): void {
  object.$clonedIn = round;
  object.$clone = copy;
}

/** An object that is not `held` by another can come up again only if it holds one itself. */
function cloned(value: Any, isHeld: boolean): Any {
  if (typeof value === "function" || typeof value === "symbol" || value?.$weakTable || value?.$reactions) {
    throw new DOMException("The value could not be cloned.", "DataCloneError");
  }
  if (!native.isObject(value)) return value;
  if (native.isTyped(value)) return native.slice(value, 0, value.length);
  if (isHeld && value.$clonedIn === round) return native.present(value.$clone);
  const isNeeded = isHeld || value.$table !== undefined || !native.holdsPrimitives(value);
  if (isPlain(value)) {
    const copy = {};
    if (isNeeded) remember(value, copy);
    if (!native.convertInto(copy, value, clonedPart)) eachPart(value, (key, part) => native.setOwn(copy, key, part));
    return copy;
  }
  const copy = emptyCopy(value);
  if (isNeeded) remember(value, copy);
  if (native.isArray(value)) {
    native.reserve(copy, value.length);
    for (let i = 0; i < value.length; i++) {
      if (isPacked(value) || native.has(value, i)) native.push(copy, clonedPart(native.item(value, i)));
      else native.pushHole(copy);
    }
    eachPart(value, (key, part) => native.setOwn(copy, key, part));
  } else if (value instanceof Map) {
    for (const [key, part] of value) copy.set(clonedPart(key), clonedPart(part));
  } else if (value instanceof Set) {
    for (const item of value) copy.add(clonedPart(item));
  }
  return copy;
}

/** Calls `visit` on a copy of each named property. */
function eachPart(object: Any, visit: (key: string, part: Any) => void): void {
  eachNamed(object, (key, read) => typeof key === "string" && visit(key, clonedPart(read())));
}

function clonedPart(value: Any): Any {
  return cloned(native.opaque(value), true);
}

function isPlain(object: Any): boolean {
  const slot = object.$table ?? object.$time ?? object.$source ?? object.$bytes ?? object.$errorName ??
    object.$primitive;
  return !native.isArray(object) && slot === undefined;
}

/** A copy that lacks the other objects, which may lead back to this one. */
function emptyCopy(object: Any): Any {
  if (native.isArray(object)) return [];
  if (object.$table !== undefined) return object.$kind() === "Map" ? new Map() : new Set();
  if (object.$time !== undefined) return new Date(object.$time);
  if (object.$source !== undefined) return new RegExp(object);
  if (object.$bytes !== undefined) return object.slice();
  if (object.$errorName !== undefined) return new object.constructor(object.message);
  return Object(object.$primitive);
}
