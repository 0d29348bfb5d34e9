// The seeded choices that a random program is made of.
import { Random } from "podium/kit/random.ts";

/** One way to make something. It is `false` when ruled out, and returns `undefined` when it finds it cannot be used. */
export type Option<T> = false | (() => T | undefined);

export class Dice {
  readonly #random: Random;

  constructor(seed: number) {
    this.#random = new Random(seed);
  }

  /** From `low` to `high`, both included. */
  between(low: number, high: number): number {
    return low + this.#random.below(high - low + 1);
  }

  chance(probability: number): boolean {
    return this.#random.fraction() < probability;
  }

  pick<const T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)];
  }

  shuffled<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.map(() => left.splice(this.between(0, left.length - 1), 1)[0]);
  }

  /** From `low` to `high` results of `make`. */
  several<T>(low: number, high: number, make: (index: number) => T): T[] {
    return Array.from({ length: this.between(low, high) }, (_, index) => make(index));
  }

  /** The result of a random option among those that give one. */
  attempt<T>(options: Option<T>[]): T | undefined {
    for (const option of this.shuffled(options)) {
      const result = option ? option() : undefined;
      if (result !== undefined) return result;
    }
  }

  /** Like `attempt`, where some option always gives a result. */
  choose<T>(options: Option<T>[]): T {
    const result = this.attempt(options);
    if (result === undefined) throw new Error("no option gave a result");
    return result;
  }
}

/** Makes an option `weight` times as likely as the others. */
export function often<T>(weight: number, option: Option<T>): Option<T>[] {
  return new Array(weight).fill(option);
}
