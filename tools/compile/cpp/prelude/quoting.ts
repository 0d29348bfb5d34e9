/** Strings and keys as `inspect` and JSON write them. */
import { hexOf } from "./encoding.ts";
import type { Native } from "./native.ts";
import { symbolName } from "./symbol.ts";

declare const native: Native;

export const DENO_QUOTES = "\"'`";

function isPlain(code: number, quote: string): boolean {
  return code >= 32 && code < 127 && code !== 92 && code !== native.codeAt(quote, 0);
}

/** The text as it stands between quotes. JSON escapes lone surrogates, and `inspect` more of the control characters. */
export function escaped(quote: string, text: string, isJson: boolean): string {
  let plain = 0;
  while (plain < text.length && isPlain(native.codeAt(text, plain), quote)) plain++;
  if (plain === text.length) return text;
  let result = "";
  for (const point of text) {
    const code = native.pointAt(point, 0);
    if (point === quote || code === 92) result += `\\${point}`;
    else if (code >= 8 && code <= 13 && !(isJson && code === 11)) result += `\\${native.item("btnvfr", code - 8)}`;
    else if (code < 32 || (isJson ? code >> 11 === 27 : code >= 0x7f && code <= 0x9f)) {
      result += `\\${isJson ? `u${hexOf(code >> 8)}` : "x"}${hexOf(code & 0xff)}`;
    } else result += point;
  }
  return result;
}

/** The text as JSON writes it, or else in the first of `quotes` that it does not contain. */
export function quoted(text: string, quotes: string, isJson = false): string {
  let index = 0;
  while (!isJson && index < 3 && native.indexOf(text, native.item(quotes, index), 0) >= 0) index++;
  const quote = native.item(quotes, index % 3);
  return `${quote}${escaped(quote, text, isJson)}${quote}`;
}

/** Whether it has only ASCII letters, digits, `_` and the `extra` letter, and does not begin with a digit or that. */
function isWord(text: string, extra: string): boolean {
  for (let i = 0; i < text.length; i++) {
    const code = native.codeAt(text, i);
    const isLetter = ((code | 32) >= 97 && (code | 32) <= 122) || code === 95;
    if (!isLetter && (i === 0 || !((code >= 48 && code <= 57) || native.item(text, i) === extra))) return false;
  }
  return text !== "";
}

export function shownSymbol(symbol: symbol, quotes: string): string {
  const description = symbol.description;
  return description === undefined || isWord(description, ".")
    ? symbolName(symbol)
    : `Symbol(${quoted(description, quotes)})`;
}

export function shownKey(key: string | symbol, quotes: string): string {
  if (typeof key === "symbol") return shownSymbol(key, quotes);
  return key === "__proto__" ? "['__proto__']" : isWord(key, "") ? key : quoted(key, quotes);
}
