/** `Reflect`. */
import { checkFunction, checkObject, toKey } from "./conversions.ts";
import { argumentList } from "./function.ts";
import { eachKey } from "./keys.ts";
import type { Any, Native } from "./native.ts";
import { setPrototype } from "./object.ts";
import { assignFrom, lookUp } from "./operations.ts";
import { canDelete, canWrite, defineProperty, describeProperty } from "./properties.ts";

declare const native: Native;

function checked(target: Any): Any {
  checkObject(target);
  return target;
}

export const Reflect = {
  apply(target: Any, self: Any, values: Any): Any {
    checkFunction(target);
    return native.apply(target, self, argumentList(values));
  },

  construct(target: Any, values: Any, newTarget: Any = target): Any {
    checkFunction(target);
    const made = native.construct(target, argumentList(values), newTarget);
    if (newTarget !== target && (native.isArray(made) || native.isTyped(made)) && native.isClass(target)) {
      native.setPrototype(made, newTarget.prototype);
    }
    return made;
  },

  get(target: Any, key: Any, receiver?: Any): Any {
    return arguments.length < 3 ? checked(target)[key] : lookUp(checked(target), toKey(key), receiver);
  },

  set(target: Any, key: Any, value: Any, receiver: Any = target): boolean {
    checkObject(target);
    const name = toKey(key);
    if (!canWrite(target, name, receiver)) return false;
    if (arguments.length < 4) target[name] = value;
    else assignFrom(target, name, value, receiver);
    return true;
  },

  deleteProperty(target: Any, key: Any): boolean {
    checkObject(target);
    const name = toKey(key);
    return canDelete(target, name) && delete target[name];
  },

  ownKeys(target: Any): PropertyKey[] {
    const keys: PropertyKey[] = [];
    eachKey(checked(target), (key) => native.push(keys, key));
    return keys;
  },

  has: (target: Any, key: Any): boolean => key in target,
  defineProperty: (target: Any, key: Any, wanted: Any): boolean => defineProperty(checked(target), toKey(key), wanted),
  getOwnPropertyDescriptor: (target: Any, key: Any): Any => describeProperty(checked(target), toKey(key)),
  getPrototypeOf: (target: Any): Any => native.prototypeOf(checked(target)),
  setPrototypeOf: (target: Any, prototype: Any): boolean => setPrototype(checked(target), prototype),
  isExtensible: (target: Any): boolean => Object.isExtensible(checked(target)),
  preventExtensions: (target: Any): boolean => !Object.isExtensible(Object.preventExtensions(checked(target))),
  [Symbol.toStringTag]: "Reflect",
};
