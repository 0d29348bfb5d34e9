import { createHash } from "node:crypto";

function sha1(bytes: Uint8Array | Int8Array): Int8Array {
  return new Int8Array(createHash("sha1").update(bytes).digest());
}

/** Java's `SecureRandom("SHA1PRNG")` after `setSeed(seed)`, from which Topcoder's generators draw. */
export class JavaRandom {
  readonly #state: Int8Array;
  #output: Int8Array = new Int8Array(0);
  #used = 0;

  constructor(seed: number | bigint) {
    const bytes = new Uint8Array(8);
    new DataView(bytes.buffer).setBigInt64(0, BigInt(seed), true);
    this.#state = sha1(bytes);
  }

  /** An integer from 0 to `bound - 1`. */
  nextInt(bound: number): number {
    if ((bound & (bound - 1)) === 0) return Math.floor(this.#next(31) / (2 ** 31 / bound));
    for (;;) {
      const bits = this.#next(31);
      const value = bits % bound;
      if (bits - value + bound - 1 < 2 ** 31) return value;
    }
  }

  /** `java.util.Random`'s number from 0 up to 1. */
  nextDouble(): number {
    return (this.#next(26) * 2 ** 27 + this.#next(27)) / 2 ** 53;
  }

  /** The top 53 bits of `nextLong()` as a number from 0 up to 1, which newer testers use for ranges. */
  fraction(): number {
    const long = (BigInt(this.#next(32)) << 32n) + BigInt(this.#next(32) | 0);
    return Number(BigInt.asUintN(64, long) >> 11n) / 2 ** 53;
  }

  /** The next `bits` bits, unsigned. */
  #next(bits: number): number {
    const bytes = Math.ceil(bits / 8);
    let value = 0;
    for (let i = 0; i < bytes; i++) {
      if (this.#used === this.#output.length) this.#refill();
      value = value * 256 + (this.#output[this.#used++] & 0xff);
    }
    return Math.floor(value / 2 ** (8 * bytes - bits));
  }

  #refill(): void {
    const state = this.#state;
    this.#output = sha1(state);
    this.#used = 0;
    let carry = 1;
    let changed = false;
    for (let i = 0; i < state.length; i++) {
      const before = state[i];
      const sum = before + this.#output[i] + carry;
      state[i] = sum;
      carry = sum >> 8;
      changed ||= state[i] !== before;
    }
    if (!changed) state[0]++;
  }
}
