import type { int } from "../../../../host/numbers.ts";
import { type Leg, MAX_MOVES } from "./legs.ts";

/**
 * Keeps the score of a timetable as legs come and go, in O(log slots) each. A leg earns its worth times the Z of its
 * last move, and each of its moves costs the worth of all later legs. Z is left to go negative, so that a drop after
 * the game's end is a loss and the search takes it out.
 */
export class ScoreTree {
  score: int = 0;
  /** A Fenwick tree of `worth << 16 | moves`. The library's checks each sum, which is too slow here. */
  private readonly sums: Int32Array;
  private totalWorth: int = 0;

  constructor(private readonly turns: int, slots: number) {
    this.sums = new Int32Array(slots + 1);
  }

  /** Counts a leg in, or out for a `sign` of -1. The caller adds or subtracts its earnings. */
  count({ slot, worth, moves }: Leg, sign: number): void {
    this.totalWorth += sign * worth;
    const amount = sign * ((worth << 16) | moves);
    for (let node = slot + 1; node < this.sums.length; node += node & -node) this.sums[node] += amount;
  }

  /** The Z of a move in `slot`, and what one more move there costs. */
  at(slot: number): { multiplier: number; price: number } {
    let before: int = 0;
    for (let node = slot; node > 0; node &= node - 1) before += this.sums[node];
    return { multiplier: this.turns - (before & 0xffff), price: this.totalWorth - (before >> 16) };
  }

  /** What the score would lose without a leg. */
  earnings({ slot, worth, moves }: Leg): number {
    if (moves === 0) return 0;
    const { multiplier, price } = this.at(slot);
    return worth * (multiplier + 1) - moves * price;
  }

  /** What swapping the legs from `first` up to `middle` with those from there up to `end` would gain. */
  swapGain(first: number, middle: number, end: number): number {
    const [a, b, c] = [this.at(first), this.at(middle), this.at(end)];
    return (b.price - c.price) * (a.multiplier - b.multiplier) - (a.price - b.price) * (b.multiplier - c.multiplier);
  }

  /** The most moves that `leg` may have in `slot`, where it would have this worth, for a score of `floor` or more. */
  affordableMoves(leg: Leg, slot: number, worth: number, floor: number): number {
    let { multiplier, price } = this.at(slot);
    const earnings = slot === leg.slot ? leg.worth * (multiplier + 1) - leg.moves * price : this.earnings(leg);
    if (leg.slot < slot) multiplier += leg.moves;
    else price -= leg.worth;
    price += worth;
    const spare = this.score - floor - earnings + worth * (multiplier + 1);
    return spare < price ? 0 : Math.min(MAX_MOVES, Math.floor(spare / Math.max(1, price)));
  }
}
