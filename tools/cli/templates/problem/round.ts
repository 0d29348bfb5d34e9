import type { int } from "podium/host/numbers.ts";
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
    const houses = Array.from({ length: count }, () => ({ x: input.int(), y: input.int() }));
    this.count = count;
    this.order = Int32Array.from({ length: count + 1 }, (_, place) => place % count);
    this.distances = Int32Array.from(
      houses.flatMap((a) => houses.map((b) => Math.round(Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2)))),
    );
  }

  /** The distance between the houses at two places. */
  between(a: int, b: int): int {
    return this.distances[this.order[a] * this.count + this.order[b]];
  }

  /** Exchanges the houses at two places. */
  swap(a: int, b: int): void {
    [this.order[a], this.order[b]] = [this.order[b], this.order[a]];
  }

  /** The whole distance. O(count). */
  length(): int {
    let length = 0;
    for (let place = 0; place < this.count; place++) length += this.between(place, place + 1);
    return length;
  }
}
