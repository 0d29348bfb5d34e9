/** Deep equality, as `node:assert` has it. */
import { eachProperty, keysOf } from "./keys.ts";
import type { Any, Native } from "./native.ts";
import { hasPrototype } from "./object.ts";

declare const native: Native;

/** Two structures that agree to this depth are taken to be cycles that agree. */
const DEEPEST = 10_000;

export function isLooselyEqual(a: Any, b: Any): boolean {
  // deno-lint-ignore eqeqeq
  return a == b || (a !== a && b !== b);
}

export function isDeepEqual(a: Any, b: Any, isStrict: boolean, depth: number = native.opaque(0)): boolean {
  if (typeof a !== "object" || a === null || typeof b !== "object" || b === null) {
    return isStrict ? Object.is(a, b) : native.isObject(a) === native.isObject(b) && isLooselyEqual(a, b);
  }
  if (depth > DEEPEST) return true;
  if (
    isStrict
      ? !native.withPrototype(a, (prototype) => hasPrototype(b, prototype))
      : native.isArray(a) !== native.isArray(b)
  ) {
    return false;
  }
  if (native.isArray(a) && a.length !== b.length) return false;
  if (!Object.is(a.$primitive ?? a.$time, b.$primitive ?? b.$time)) return false;
  if ((a.$source !== undefined || a.$errorName !== undefined) && `${a}` !== `${b}`) return false;
  const isEqual = (x: Any, y: Any) => isDeepEqual(x, y, isStrict, depth + 1);
  if (a.$table !== undefined && !haveSameMembers(a, b, isEqual)) return false;
  let isSame = keysOf(a).length === keysOf(b).length;
  if (native.isArray(a) || native.isTyped(a)) return isSame && a.every((item: Any, i: number) => isEqual(item, b[i]));
  eachProperty(a, (key, read) => isSame &&= native.hasOwn(b, key) && isEqual(read(), b[key]));
  return isSame;
}

/** For a Map or a Set. A key that is an object may match any key of the other. */
function haveSameMembers(a: Any, b: Any, isEqual: (x: Any, y: Any) => boolean): boolean {
  if (b.$table === undefined || a.$kind() !== b.$kind() || a.size !== b.size) return false;
  for (const [key, value] of a.entries()) {
    const isFound = native.isObject(key)
      ? b.entries().some((other: Any) => isEqual(key, other[0]) && isEqual(value, other[1]))
      : b.has(key) && (a instanceof Set || isEqual(value, b.get(key)));
    if (!isFound) return false;
  }
  return true;
}
