/** `structuredClone`. Each object remembers its own copy, since one table of them all would merge their types. */
import { eachNamed } from "./keys.ts";
import type { Any, Native } from "./native.ts";

declare const native: Native;

let round = 0;

export function structuredClone(value: Any): Any {
  round++;
  return cloned(value);
}

function cloned(value: Any): Any {
  if (typeof value === "function" || typeof value === "symbol" || value?.$weakTable || value?.$reactions) {
    throw new DOMException("The value could not be cloned.", "DataCloneError");
  }
  if (typeof value !== "object" || value === null) return value;
  if (native.isTyped(value)) return native.slice(value, 0, value.length);
  if (value.$clonedIn === round) return native.present(value.$clone);
  const copy = emptyCopy(value);
  value.$clonedIn = round;
  value.$clone = copy;
  fill(copy, value);
  return copy;
}

/** A copy that lacks the other objects, which may lead back to this one. */
function emptyCopy(object: Any): Any {
  if (native.isArray(object)) return [];
  if (object.$table !== undefined) return object.$kind() === "Map" ? new Map() : new Set();
  if (object.$time !== undefined) return new Date(object.$time);
  if (object.$source !== undefined) return new RegExp(object);
  if (object.$bytes !== undefined) return object.slice();
  if (object.$errorName !== undefined) return new object.constructor(object.message);
  return object.$primitive === undefined ? {} : Object(object.$primitive);
}

function fill(copy: Any, object: Any): void {
  if (native.isArray(object)) {
    native.reserve(copy, object.length);
    for (let i = 0; i < object.length; i++) {
      if (native.mayHaveHoles(object) && !native.has(object, i)) native.pushHole(copy);
      else native.push(copy, cloned(native.item(object, i)));
    }
  }
  if (object instanceof Map) { for (const [key, value] of object) copy.set(cloned(key), cloned(value)); }
  else if (object instanceof Set) { for (const item of object) copy.add(cloned(item)); }
  else if (object.$primitive === undefined) {
    eachNamed(object, (key, read) => typeof key === "string" && native.setOwn(copy, key, cloned(read())));
  }
}
