/** Operations on values that may be almost anything. Each is compiled once for a key or a count, for all its uses. */
import type { Any, Native } from "./native.ts";

declare const native: Native & {
  /** `apply`, for a `target` that was read from `self[key]`. */
  applyFound(target: Any, self: Any, key: Any, items: Any[]): Any;
  /** The operator that a constant names. */
  binary(operator: string, a: Any, b: Any): Any;
};

export function getProperty(key: Any, object: Any): Any {
  return object[key];
}

export function setProperty(key: Any, object: Any, value: Any): void {
  object[key] = value;
}

export function hasProperty(key: Any, object: Any): boolean {
  return key in object;
}

export function callMethod(key: Any, target: Any, self: Any, ...items: Any[]): Any {
  return native.applyFound(target, self, key, items);
}

export function callFunction(_key: Any, target: Any, self: Any, ...items: Any[]): Any {
  return native.apply(target, self, items);
}

export function operate(key: string, a: Any, b: Any): Any {
  return native.binary(key, a, b);
}
