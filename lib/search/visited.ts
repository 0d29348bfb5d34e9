import type { int } from "../host/numbers.ts";

/**
 * The hashes of states that a search has been in, so that it does not go round in circles. A `Beam` merges equal states
 * only within a layer. The table has a fixed size, and a new hash may push out an old one. Each call is O(1).
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { Visited } from "podium/search/visited.ts";
 *
 * const visited = new Visited(10);
 * visited.add(42);
 * assertEquals([visited.has(42), visited.has(0)], [true, false]);
 * visited.clear();
 * assertEquals(visited.has(42), false);
 * ```
 */
export class Visited {
  /** Two entries per place: a hash, and the era in which it was added. */
  private readonly table: Int32Array;
  private readonly shift: int;
  private era: int = 1;

  /** A table with `2 ** bits` places. Requires `bits` from 1 to 26. */
  constructor(bits: int) {
    this.table = new Int32Array(2 << bits);
    this.shift = 32 - bits;
  }

  /** Forgets every hash. */
  clear(): void {
    this.era++;
  }

  /** Remembers a hash. */
  add(hash: int): void {
    const at = this.placeOf(hash);
    this.table[at] = hash;
    this.table[at + 1] = this.era;
  }

  /** Whether the hash is still remembered. Never true for one that was not added. */
  has(hash: int): boolean {
    const at = this.placeOf(hash);
    return this.table[at] === hash && this.table[at + 1] === this.era;
  }

  private placeOf(hash: int): int {
    return 2 * (Math.imul(hash, 0x61c88647) >>> this.shift);
  }
}
