/** The most bytes that one UTF-16 code unit becomes. */
export const MAX_BYTES_PER_UNIT = 3;

/** Writes `text` into `bytes` from `at` on, as UTF-8, and returns where it ends. Requires room for it. */
export function encodeText(text: string, bytes: Uint8Array, at: number): number {
  for (let i = 0; i < text.length; i++) {
    let code = text.charCodeAt(i) | 0;
    if (code < 0x80) {
      bytes[at++] = code;
      continue;
    }
    if (code >= 0xd800 && code < 0xe000) {
      const next = i + 1 < text.length ? text.charCodeAt(i + 1) | 0 : 0;
      const paired = code < 0xdc00 && next >= 0xdc00 && next < 0xe000;
      code = paired ? 0x10000 + ((code - 0xd800) << 10) + (next - 0xdc00) : 0xfffd;
      if (paired) i++;
    }
    const following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    bytes[at++] = (0xff80 >> following) | (code >> (6 * following));
    for (let shift = 6 * (following - 1); shift >= 0; shift -= 6) bytes[at++] = 0x80 | ((code >> shift) & 0x3f);
  }
  return at;
}

/** Where the last character of the bytes from `start` up to `end` begins; `start` if there is none. */
export function lastCharacterStart(bytes: Uint8Array, start: number, end: number): number {
  let at = Math.max(start, end - 1);
  while (at > start && at > end - 4 && ((bytes[at] | 0) & 0xc0) === 0x80) at--;
  return at;
}
