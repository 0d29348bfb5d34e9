/** The functions of `podium/host/numbers.ts` that a processor has an instruction for. */
import type { Native } from "../native.ts";

declare const native: Native;

export function mulMod(a: number, b: number, modulus: number): number {
  return native.mulMod(+a, +b, +modulus);
}

export function leadingZeros(bits: number): number {
  return native.clz32(+bits);
}

export function trailingZeros(bits: number): number {
  return native.ctz32(+bits);
}

export function countOnes(bits: number): number {
  return native.countOnes(+bits);
}
