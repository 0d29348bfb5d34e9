/** The store's blobs are zlib streams. */
import { deflateSync, inflateSync } from "node:zlib";
import { damaged } from "./damage.ts";

const SMALL_TEXT = 16_384;

/** The quickest level: packing delays the judge, and answers shrink well even so. */
export function packed(content: string | Uint8Array): Uint8Array {
  // zlib's default tables take 256 KB a call, and are freed only when the garbage collector comes by.
  const small = content.length < SMALL_TEXT ? { windowBits: 12, memLevel: 3, chunkSize: 1024 } : {};
  return deflateSync(content, { level: 1, ...small });
}

/** The reverse of {@linkcode packed}. */
export function unpacked(blob: Uint8Array): Uint8Array {
  try {
    return inflateSync(blob);
  } catch (error) {
    throw damaged(error);
  }
}

/** The value in a packed JSON text. */
export function unpackedJson<T>(blob: Uint8Array): T {
  return JSON.parse(new TextDecoder().decode(unpacked(blob)));
}
