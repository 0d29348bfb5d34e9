import type { int } from "../host/numbers.ts";

/**
 * Scrambles 32 bits so that each input bit affects every output bit. One-to-one; maps 0 to 0. O(1).
 * The constants are those of Chris Wellons's public-domain `lowbias32`.
 *
 * @example
 * ```ts
 * import { assertNotEquals } from "@std/assert";
 * import { mix } from "podium/kit/hash.ts";
 *
 * const key = (cell: number, tile: number) => mix(1 + cell * 256 + tile); // a Zobrist key without a table
 * assertNotEquals(key(0, 1) ^ key(1, 0), key(0, 0) ^ key(1, 1));
 * ```
 */
export function mix(bits: int): int {
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), -0x7b935975);
  return bits ^ (bits >>> 16);
}
