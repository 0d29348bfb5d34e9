/** `node:util`. */
import { isDeepEqual } from "../equality.ts";
import { format as formatWith } from "../format.ts";
import { inspect as inspectWith } from "../inspect.ts";
import type { Any, Native } from "../native.ts";
import { defineField } from "../properties.ts";

declare const native: Native;

export { TextDecoder, TextEncoder } from "../encoding.ts";
export * as types from "./util_types.ts";

/** The options may also come one by one, as in `inspect(value, false, null)`. */
export function inspect(value: Any, options?: Any, depth: Any = 2): string {
  const settings = { depth, ...native.isObject(options) ? options : {} };
  settings.$quotes = "'\"`";
  return inspectWith(value, settings);
}
inspect.custom = native.symbol("for:nodejs.util.inspect.custom");

function fill(letter: string, value: Any): string {
  if (letter === "c") return "";
  if (letter === "j") return `${JSON.stringify(value)}`;
  if (letter === "o" || letter === "O") return inspect(value, undefined, letter === "o" ? 4 : 2);
  if (letter === "s") {
    const isPlain = native.isArray(value) || value?.toString === Object.prototype.toString;
    if (isPlain || typeof value === "bigint" || typeof value === "number") return inspect(value, undefined, 0);
    return String(value);
  }
  if (typeof value === "symbol") return "NaN";
  if (typeof value === "bigint" && letter !== "f") return inspect(value);
  return inspect(letter === "d" ? Number(value) : letter === "i" ? parseInt(value) : parseFloat(value));
}

export function format(...values: Any[]): string {
  return formatWith(values, { $fill: fill, $show: (value) => inspect(value) });
}

export function isDeepStrictEqual(a: Any, b: Any): boolean {
  return isDeepEqual(a, b, true);
}

export function inherits(child: Any, parent: Any): void {
  defineField(child, "super_", parent, true, false, true);
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

export function promisify(original: Any): Any {
  return function (this: Any, ...values: Any[]): Promise<Any> {
    return new Promise((resolve, reject) => {
      native.apply(original, this, [...values, (error: Any, value: Any) => error ? reject(error) : resolve(value)]);
    });
  };
}
