/** Base64. */
import { fromLatin1, toLatin1 } from "./encoding.ts";
import type { Any, Native } from "./native.ts";

declare const native: Native;

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

export function toBase64(bytes: Uint8Array, isForUrl: boolean): string {
  const digits = isForUrl ? `${native.part(DIGITS, 0, 62)}-_` : DIGITS;
  let text = "";
  let bits = 0;
  let count = 0;
  for (const byte of bytes) {
    bits = bits << 8 | byte;
    for (count += 8; count >= 6; count -= 6) text += native.item(digits, bits >> (count - 6) & 63);
  }
  if (count > 0) text += native.item(digits, bits << (6 - count) & 63);
  return isForUrl ? text : text + "=".repeat(count === 0 ? 0 : count === 2 ? 2 : 1);
}

/** As Node does, it takes both alphabets, skips anything else, and stops at `=`. */
export function fromBase64(text: string): Uint8Array {
  const bytes = native.newTyped("Uint8Array", text.length);
  let length = 0;
  let bits = 0;
  let count = 0;
  for (const letter of text) {
    if (letter === "=") break;
    const digit = letter === "-" ? 62 : letter === "_" ? 63 : native.indexOf(DIGITS, letter, 0);
    if (digit < 0) continue;
    bits = bits << 6 | digit;
    count += 6;
    if (count >= 8) native.put(bytes, length++, bits >> (count -= 8));
  }
  return native.slice(bytes, 0, length);
}

export function btoa(value: Any): string {
  const text = `${value}`;
  for (const letter of text) if (letter > "\xff") failOn("Cannot encode string: it has characters outside Latin1");
  return toBase64(toLatin1(text), false);
}

export function atob(value: Any): string {
  let text = "";
  for (const letter of `${value}`) if (!" \t\n\f\r".includes(letter)) text += letter;
  if (text.length % 4 === 0 && text.endsWith("=")) text = text.slice(0, text.endsWith("==") ? -2 : -1);
  for (const letter of text) if (text.length % 4 === 1 || !DIGITS.includes(letter)) failOn("Failed to decode base64");
  return fromLatin1(fromBase64(text), 0xff);
}

function failOn(message: string): never {
  throw new DOMException(message, "InvalidCharacterError");
}
