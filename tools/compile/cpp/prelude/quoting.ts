/** Strings and keys as `inspect` and JSON write them. */
import { hexOf } from "./encoding.ts";
import type { Native } from "./native.ts";
import { symbolName } from "./symbol.ts";

declare const native: Native;

/** The text between quotes, with `escape` for each control character or lone surrogate that has no short form. */
function between(quote: string, text: string, escape: (code: number) => string | undefined): string {
  let result = quote;
  let done = 0;
  for (let i = 0; i < text.length; i++) {
    const code = native.pointAt(text, i);
    if (code > 0xffff) i++;
    const short = code >= 8 && code <= 13 && code !== 11 ? native.item("btnvfr", code - 8) : undefined;
    const escaped = code === 92 || native.hasAt(text, quote, i) ? native.item(text, i) : short ?? escape(code);
    if (escaped === undefined) continue;
    result += `${native.part(text, done, i)}\\${escaped}`;
    done = i + 1;
  }
  return result + native.part(text, done, text.length) + quote;
}

/** QuoteJSONString. */
export function jsonString(text: string): string {
  const isEscaped = (code: number) => code < 32 || (code >= 0xd800 && code <= 0xdfff);
  return between('"', text, (code) => isEscaped(code) ? `u${hexOf(code >> 8)}${hexOf(code & 0xff)}` : undefined);
}

/** The text in the first of `quotes` that it does not contain. */
export function quoted(text: string, quotes: string): string {
  let index = 0;
  while (index < 3 && native.indexOf(text, native.item(quotes, index), 0) >= 0) index++;
  const isControl = (code: number) => code < 32 || (code >= 0x7f && code <= 0x9f);
  const escape = (code: number) => code === 11 ? "v" : isControl(code) ? `x${hexOf(code)}` : undefined;
  return between(native.item(quotes, index % 3), text, escape);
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
