/** What the compiler calls for the operations of the language that are more than an instruction. */
import type { Any, Native } from "./native.ts";

declare const native: Native;

export { delegateAsync, getAsyncIterator, newAsyncGenerator } from "./async_generator.ts";
export { bigintOrNaN, toBigint as toBigintItem } from "./bigint.ts";
export { toPrimitive } from "./conversions.ts";
export { caughtFailure } from "./errors.ts";
export { delegate, newGenerator } from "./generator.ts";
export { getIterator } from "./iteration.ts";
export { copyThroughJson } from "./json_copy.ts";
export { copyProperties, forInKeys } from "./keys.ts";
export * from "./language.ts";
export {
  accessor,
  canDelete,
  canWrite,
  checkDelete,
  checkLength,
  checkWrite,
  defineAccessor,
  defineField,
  templateObject,
} from "./properties.ts";
export { newRegExp } from "./regexp.ts";
export { importMeta } from "./script.ts";
export { standInFor } from "./stand_in.ts";
export { awaitValue, newTask } from "./task.ts";

/** How the program is to end. A slot that nothing sets costs nothing. */
export const ending: { $code?: number; $announce?: () => void } = {};

/** What the compiler tells of the program's entry. */
export const entry: { $isCommonJs?: boolean } = {};

export function noteCommonJs(): void {
  entry.$isCommonJs = true;
}

/** Ends the program with `process.exitCode`. */
export function finish(): never {
  ending.$announce?.();
  native.exit(ending.$code ?? 0);
}

/** Ends the program over a value that was thrown and not caught. */
export function uncaught(value: Any): never {
  native.printThrowPlace();
  if (typeof value === "object" && value !== null && value.$errorName !== undefined) {
    native.print(2, `${value.name}: ${value.message}\n`);
  } else {
    native.print(2, `Uncaught ${native.isObject(value) || typeof value === "symbol" ? typeof value : value}\n`);
  }
  native.exit(1);
}

/** `value instanceof target`, for a target that has `Symbol.hasInstance`. */
export function instanceOf(value: Any, target: Any): boolean {
  return !!target[Symbol.hasInstance](value);
}

/** `object[key]`, with `receiver` as the `this` of a getter. */
export function lookUp(object: Any, key: PropertyKey, receiver: Any): Any {
  return native.get(object, key, receiver);
}

/** `key in object`. */
export function hasProperty(object: Any, key: PropertyKey): boolean {
  return key in object;
}

/** Whether `ancestor` is on the object's chain of prototypes. */
export function inherits(object: Any, ancestor: Any): boolean {
  return native.withPrototype(object, (next) => next !== null && (next === ancestor || inherits(next, ancestor)));
}
