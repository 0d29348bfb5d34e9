/** JSON, and arrays as `console.log` shows them. */
import type { Native } from "./native.ts";

declare const native: Native;

function quote(text: string): string {
  let quoted = "";
  for (const letter of text) {
    const short = '"\\\b\f\n\r\t'.indexOf(letter);
    const code = letter.codePointAt(0)!;
    if (short >= 0) quoted += "\\" + '"\\bfnrt'[short];
    else quoted += code < 32 || code >> 11 === 27 ? "\\u" + code.toString(16).padStart(4, "0") : letter;
  }
  return `"${quoted}"`;
}

export function stringify(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "number") return isFinite(value) ? `${value}` : "null";
  if (typeof value === "boolean" || value === null) return `${value}`;
  if (Array.isArray(value)) {
    return `[${Array.from(value, (item) => item === undefined ? "null" : stringify(item)).join()}]`;
  }
  if (!native.isPlain(value)) return native.stop("JSON.stringify is given something other than plain data");
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return `{${entries.map(([key, item]) => `${quote(key)}:${stringify(item)}`).join()}}`;
}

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
