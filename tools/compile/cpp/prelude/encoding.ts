/** Text as bytes. */
import { bytesOf } from "./array_buffer.ts";
import { fromBase64, toBase64 } from "./base64.ts";
import { type Any, Failure, type Native } from "./native.ts";

declare const native: Native;

export function isUtf8(encoding: Any): boolean {
  return encoding === undefined || encoding === "utf8" || encoding === "utf-8" || encoding === "UTF-8" ||
    encoding === "UTF8";
}

function isSingleByte(encoding: Any): boolean {
  return encoding === "ascii" || encoding === "latin1" || encoding === "binary";
}

/** Refuses an encoding other than UTF-8, or ASCII, which is a part of it. */
export function checkUtf8(encoding: Any): void {
  if (!isUtf8(encoding) && encoding !== "ascii") native.refuse('this encoding is not supported here; use "utf8"');
}

function failUnknown(encoding: Any): never {
  if (native.isConstant(encoding, encoding)) native.refuse('this encoding is not supported; use "utf8"');
  native.fail(Failure.TypeError, `Unknown encoding: ${encoding}`);
}

/** A byte for each unit of the text. */
export function toLatin1(text: string): Uint8Array {
  const bytes = native.newTyped("Uint8Array", text.length);
  for (let i = 0; i < text.length; i++) native.put(bytes, i, native.codeAt(text, i));
  return bytes;
}

/** A unit for each byte, with only the bits of `mask`. */
export function fromLatin1(bytes: Uint8Array, mask: number): string {
  if (bytes.every((byte) => byte < 0x80)) return native.decode(bytes);
  let text = "";
  for (const byte of bytes) text += native.fromCharCode(byte & mask);
  return text;
}

export function hexOf(byte: number): string {
  return native.item("0123456789abcdef", byte >> 4) + native.item("0123456789abcdef", byte & 15);
}

/** The byte that two hexadecimal digits at an index give, or else NaN. */
export function hexAt(text: string, index: number): number {
  const digit = (at: number) => native.parseInt(native.sliceText(text, at, at + 1), 16);
  return digit(index) * 16 + digit(index + 1);
}

function fromHex(text: string): Uint8Array {
  const bytes = native.newTyped("Uint8Array", text.length >> 1);
  let count = 0;
  for (; hexAt(text, 2 * count) >= 0; count++) native.put(bytes, count, hexAt(text, 2 * count));
  return native.subarray(bytes, 0, count);
}

/** The bytes of a text in one of Node's encodings. */
export function encode(text: string, encoding: Any): Uint8Array {
  if (isUtf8(encoding)) return native.encode(text);
  if (isSingleByte(encoding)) return toLatin1(text);
  if (encoding === "base64" || encoding === "base64url") return fromBase64(text);
  return encoding === "hex" ? fromHex(text) : failUnknown(encoding);
}

/** The text of bytes in one of Node's encodings. */
export function decode(bytes: Uint8Array, encoding: Any): string {
  if (isUtf8(encoding)) return native.decode(bytes);
  if (isSingleByte(encoding)) return fromLatin1(bytes, encoding === "ascii" ? 0x7f : 0xff);
  if (encoding === "base64" || encoding === "base64url") return toBase64(bytes, encoding === "base64url");
  return encoding === "hex" ? Array.from(bytes, hexOf).join("") : failUnknown(encoding);
}

/** The text without the byte order mark that it may begin with. */
export function withoutMark(text: string): string {
  return native.hasAt(text, "\ufeff", 0) ? native.part(text, 1, text.length) : text;
}

export class TextEncoder {
  get encoding(): string {
    return "utf-8";
  }

  encode(text: Any = ""): Uint8Array {
    return native.encode(`${text}`);
  }
}

/** How many bytes at the end begin a character and do not finish it. */
function unfinishedLength(bytes: Uint8Array): number {
  for (let count = 1; count <= 3 && count <= bytes.length; count++) {
    const ones = native.clz32(~(native.item(bytes, bytes.length - count) << 24));
    if (ones !== 1) return ones > count ? count : 0;
  }
  return 0;
}

export class TextDecoder {
  /** The unfinished character that a streaming call left. */
  declare $held?: Uint8Array;

  constructor(encoding?: Any, options?: Any) {
    checkUtf8(encoding);
    if (options !== undefined) native.refuse("a TextDecoder has options; leave them out");
  }

  get encoding(): string {
    return "utf-8";
  }

  decode(source?: Any, options?: Any): string {
    const held = this.$held;
    let bytes = source === undefined ? new Uint8Array(0) : bytesOf(source);
    if (held !== undefined) {
      if (held.length > 0) bytes = Uint8Array.from([...held, ...bytes]);
      this.$held = undefined;
    }
    if (options?.stream) {
      const end = bytes.length - unfinishedLength(bytes);
      this.$held = bytes.slice(end);
      bytes = bytes.subarray(0, end);
    }
    return held === undefined ? withoutMark(native.decode(bytes)) : native.decode(bytes);
  }
}
