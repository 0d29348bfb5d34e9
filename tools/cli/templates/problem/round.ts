import { type int, toFloat, toInt } from "podium/host/numbers.ts";
import type { Reader } from "podium/kit/reader.ts";

/** The solver's own picture of a round. It shares nothing with rules.ts, so that the judge can catch its mistakes. */
export class Round {
  readonly count: int;
  /** The house at each place of the round. Places 0 and `count` are home, and never change. */
  readonly order: Int32Array;
  private readonly distances: Int32Array;

  /** Reads a town. The first round takes the houses in the order given. */
  constructor(input: Reader) {
    const count = input.int();
    this.count = count;
    this.order = new Int32Array(count + 1);
    this.distances = new Int32Array(count * count);
    const xs = new Int32Array(count);
    const ys = new Int32Array(count);
    for (let house = 0; house < count; house++) {
      xs[house] = input.int();
      ys[house] = input.int();
      this.order[house] = house;
      for (let other = 0; other < house; other++) {
        const dx = toFloat(xs[house] - xs[other]);
        const dy = toFloat(ys[house] - ys[other]);
        const distance = toInt(Math.sqrt(dx * dx + dy * dy) + 0.5);
        this.distances[house * count + other] = distance;
        this.distances[other * count + house] = distance;
      }
    }
  }

  /** The distance between the houses at two places. */
  between(a: int, b: int): int {
    return this.distances[this.order[a] * this.count + this.order[b]];
  }

  /** Exchanges the houses at two places. */
  swap(a: int, b: int): void {
    const house = this.order[a];
    this.order[a] = this.order[b];
    this.order[b] = house;
  }

  /** The whole distance. O(count). */
  length(): int {
    let length: int = 0;
    for (let place = 0; place < this.count; place++) length += this.between(place, place + 1);
    return length;
  }
}
