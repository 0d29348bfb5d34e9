/** JSON. */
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

/** `margin` starts each line at this depth, and `step` is added to it at the next. Without a step there is one line. */
function write(value: unknown, step: string, margin: string): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "number") return isFinite(value) ? `${value}` : "null";
  if (typeof value === "boolean" || value === null) return `${value}`;
  const inner = margin + step;
  const list = (parts: string[]): string => parts.length > 0 ? inner + parts.join(`,${inner}`) + margin : "";
  if (Array.isArray(value)) {
    return `[${list(Array.from(value, (item) => item === undefined ? "null" : write(item, step, inner)))}]`;
  }
  if (!native.isPlain(value)) return native.stop("JSON.stringify is given something other than plain data");
  const entries = native.mapEntries(value, (key, item) => {
    const isLeftOut = item === undefined || typeof item === "function";
    return isLeftOut ? "" : `${quote(key)}:${step ? " " : ""}${write(item, step, inner)}`;
  });
  return `{${list(entries.filter((entry) => entry))}}`;
}

export function stringify(value: unknown, replacer?: unknown, indent: number | string = ""): string {
  if (replacer !== undefined && replacer !== null) native.stop("JSON.stringify is given a replacer; leave it out");
  const step = (typeof indent === "number" ? "".padEnd(indent) : indent).slice(0, 10);
  return write(value, step, step ? "\n" : "");
}

/** `JSON.parse(JSON.stringify(value))`. */
export function copyAsJson(value: unknown): unknown {
  if (Array.isArray(value) || native.isPlain(value)) return native.copy(value, copyAsJson);
  const survives = typeof value === "number"
    ? isFinite(value)
    : typeof value === "string" || typeof value === "boolean" || value === null;
  return survives ? value : native.stop("JSON would change this value; copy it with `structuredClone`");
}
