/** The percent-encoding of URIs. */
import { hexAt, hexOf } from "./encoding.ts";
import type { Any, Native } from "./native.ts";

declare const native: Native;

const UNRESERVED = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.!~*'()";
const RESERVED = ";/?:@&=+$,#";

function failMalformed(): never {
  throw new URIError("URI malformed");
}

function encoded(text: string, kept: string): string {
  if (!text.isWellFormed()) failMalformed();
  let result = "";
  for (const byte of native.encode(text)) {
    const letter = native.fromCharCode(byte);
    result += kept.includes(letter) ? letter : `%${hexOf(byte).toUpperCase()}`;
  }
  return result;
}

function byteAt(text: string, index: number): number {
  const byte = hexAt(text, index + 1);
  return native.hasAt(text, "%", index) && byte >= 0 ? byte : failMalformed();
}

function decoded(text: string, kept: string): string {
  let result = "";
  let done = 0;
  for (let at = text.indexOf("%"); at >= 0; at = text.indexOf("%", done)) {
    const start = at;
    const length = native.max(native.clz32(~(byteAt(text, start) << 24)), 1);
    const bytes = Uint8Array.from({ length }, (_, i) => byteAt(text, start + 3 * i));
    const point = native.decode(bytes);
    if (native.encode(point).join() !== bytes.join()) failMalformed();
    result += text.slice(done, start) + (kept.includes(point) ? text.slice(start, start + 3) : point);
    done = start + 3 * length;
  }
  return result + text.slice(done);
}

export function encodeURI(text: Any): string {
  return encoded(`${text}`, UNRESERVED + RESERVED);
}

export function encodeURIComponent(text: Any): string {
  return encoded(`${text}`, UNRESERVED);
}

export function decodeURI(text: Any): string {
  return decoded(`${text}`, RESERVED);
}

export function decodeURIComponent(text: Any): string {
  return decoded(`${text}`, "");
}
