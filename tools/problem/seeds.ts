/** Seeds are unsigned 64-bit integers, as AtCoder's are. */

/** A number while that is exact, and otherwise its digits. Equal seeds are `===`, and JSON keeps them whole. */
export type Seed = number | string;

export const MAX_SEED: bigint = 2n ** 64n - 1n;

/** The seed with the low 64 bits of `value`. */
export function toSeed(value: bigint): Seed {
  const bits = BigInt.asUintN(64, value);
  return bits <= Number.MAX_SAFE_INTEGER ? Number(bits) : bits.toString();
}

/** The seed that `text` spells, if it is one. */
export function parseSeed(text: string): Seed | undefined {
  return /^\d{1,40}$/.test(text) && BigInt(text) <= MAX_SEED ? toSeed(BigInt(text)) : undefined;
}
