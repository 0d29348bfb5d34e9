/**
 * `JSON.parse(JSON.stringify(value))`, the usual deep copy, without the text. The copy keeps the types of its parts.
 */
import { eachNamed } from "./keys.ts";
import { type Any, Failure, type Native } from "./native.ts";
import { isPacked } from "./sequences.ts";

declare const native: Native;

/** V8 runs out of stack before this depth, so only a cycle gets here. */
export const DEEPEST = 10_000;

export function copyThroughJson(value: Any): Any {
  return hasText(value) ? copied(value, native.opaque(0)) : JSON.parse(JSON.stringify(value));
}

/** Whether `JSON.stringify` writes a value as it is. */
function hasText(value: Any): boolean {
  if (typeof value === "number" || typeof value === "string" || typeof value === "boolean" || value === null) {
    return true;
  }
  return typeof value === "object" && value.toJSON === undefined && value.$primitive === undefined &&
    !native.isTyped(value);
}

/** The copy of a part, or undefined if it is left out. */
function copiedPart(key: string | number, value: Any, depth: number): Any {
  if (value === undefined) return undefined;
  return hasText(value) ? copied(native.opaque(value), depth + 1) : JSON.parse(JSON.stringify({ [key]: value }))[key];
}

function copied(value: Any, depth: number): Any {
  if (typeof value === "number") return native.isUsually(native.abs(value) < Infinity) ? value + 0 : null;
  if (!native.isObject(value)) return value;
  if (depth > DEEPEST) native.fail(Failure.TypeError, "Converting circular structure to JSON");
  if (!native.isArray(value)) {
    const copy = {};
    eachNamed(value, (key, read) => {
      const part = typeof key === "string" ? copiedPart(key, read(), depth) : undefined;
      if (part !== undefined) native.setOwn(copy, key, part);
    });
    return copy;
  }
  const items: Any[] = [];
  native.reserve(items, value.length);
  for (let i = 0; i < value.length; i++) {
    const part = isPacked(value) || native.has(value, i) ? copiedPart(i, native.item(value, i), depth) : undefined;
    native.push(items, part === undefined ? null : part);
  }
  return items;
}
