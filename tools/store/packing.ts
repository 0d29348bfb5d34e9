/** The store's blobs are zlib streams. */
import { deflateSync, inflateSync } from "node:zlib";
import { damaged } from "./damage.ts";
import { type Seed, toSeed } from "../problem/seeds.ts";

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

/** A seed as SQLite's integers hold it: with the same 64 bits, but signed. */
export function packedSeed(seed: Seed | undefined): bigint | null {
  return seed === undefined ? null : BigInt.asIntN(64, BigInt(seed));
}

/** The reverse of {@linkcode packedSeed}, from a column that was cast to text. */
export function unpackedSeed(text: Seed | null): Seed | null {
  return text === null ? null : toSeed(BigInt(text));
}
