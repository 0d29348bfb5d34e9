/** Arrays as `console.log` shows them. */
import type { Native } from "./native.ts";

declare const native: Native;

/** Runtimes differ in how they show strings and where they break lines, so only a short row of numbers is `exact`. */
export function inspect(value: unknown, exact: boolean): string {
  if (!Array.isArray(value)) {
    if (exact && typeof value !== "number" && typeof value !== "boolean") {
      native.stop('console.log is given an array; print `array.join(" ")`');
    }
    return typeof value === "function" || typeof value === "object" ? "[object]" : `${value}`;
  }
  const text = value.length > 0 ? `[ ${value.map((item) => inspect(item, exact)).join(", ")} ]` : "[]";
  if (exact && (value.length > 6 || text.length > 60 || text.includes("[ [ ["))) {
    native.stop('console.log is given a long array; print `array.join(" ")`');
  }
  return text;
}
