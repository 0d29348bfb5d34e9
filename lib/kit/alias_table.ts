import { totalWeight } from "./_weights.ts";
import type { Random } from "./random.ts";

/**
 * Draws an index with a probability in proportion to its weight, in O(1), by Walker's alias method. For weights that
 * change between draws, use {@linkcode Random.weighted}.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { AliasTable } from "podium/kit/alias_table.ts";
 * import { Random } from "podium/kit/random.ts";
 *
 * const moves = new AliasTable([0, 2.5, 0]);
 * assertEquals(moves.draw(new Random(1)), 1);
 * ```
 */
export class AliasTable {
  /** Each index has an equal column, of which it keeps this share. The rest belongs to its alias. */
  private readonly shares: Float64Array;
  private readonly aliases: Int32Array;

  /** Requires finite weights, none negative and not all zero. O(n). */
  constructor(weights: ArrayLike<number>) {
    const total = totalWeight(weights);
    const shares = new Float64Array(weights.length);
    const aliases = new Int32Array(weights.length);
    const light: number[] = [];
    const heavy: number[] = [];
    for (let i = 0; i < weights.length; i++) {
      shares[i] = weights[i] / total * weights.length;
      aliases[i] = i;
      (shares[i] < 1 ? light : heavy).push(i);
    }
    while (light.length > 0 && heavy.length > 0) {
      const index = light.pop()!;
      const alias = heavy[heavy.length - 1];
      aliases[index] = alias;
      shares[alias] -= 1 - shares[index];
      if (shares[alias] < 1) light.push(heavy.pop()!);
    }
    this.shares = shares;
    this.aliases = aliases;
  }

  /** An index into the weights. */
  draw(random: Random): number {
    const index = random.below(this.shares.length);
    return random.fraction() < this.shares[index] ? index : this.aliases[index];
  }
}
