import { div, type int } from "../../../../host/numbers.ts";
import { MAX_MOVES } from "./route.ts";

/** Moves and worth are summed in one integer, as `worth << 16 | moves`. */
const MOVES_MASK: int = 0xffff;

/**
 * A Fenwick tree that keeps the score of a timetable as legs come and go, in O(log slots) each. A leg earns its worth
 * times the Z of its last move, and each of its moves costs the worth of all later legs. Z is left to go negative, so
 * that a drop after the game's end is a loss and the search takes it out.
 *
 * The library's `FenwickTree` would need one tree for each of the two sums, in the solver's hottest loop.
 */
export class ScoreTree {
  score: int = 0;
  private readonly tree: Int32Array;
  private totalWorth: int = 0;

  constructor(private readonly turns: int, slots: int) {
    this.tree = new Int32Array(slots + 1);
  }

  add(slot: int, worth: int, moves: int): void {
    this.score += this.earnings(slot, worth, moves);
    this.count(slot, worth, moves);
  }

  remove(slot: int, worth: int, moves: int): void {
    this.count(slot, 0 - worth, 0 - moves);
    this.score -= this.earnings(slot, worth, moves);
  }

  /** Changes the sums but not the score, for a caller that is going back to a score it knows. */
  count(slot: int, worth: int, moves: int): void {
    const amount = (worth << 16) + moves;
    this.totalWorth += worth;
    for (let node = slot + 1; node < this.tree.length; node += node & -node) this.tree[node] += amount;
  }

  scoreWithout(slot: int, worth: int, moves: int): int {
    return this.score - this.earningsAmong(this.sumBefore(slot), this.totalWorth - worth, worth, moves);
  }

  /** The Z of a move in `slot`. */
  multiplier(slot: int): int {
    return this.turns - (this.sumBefore(slot) & MOVES_MASK);
  }

  /** What swapping the legs from `first` up to `middle` with those from there up to `end` would gain. */
  swapGain(first: int, middle: int, end: int): int {
    const atMiddle = this.sumBefore(middle);
    const early = atMiddle - this.sumBefore(first);
    const late = this.sumBefore(end) - atMiddle;
    return (late >> 16) * (early & MOVES_MASK) - (early >> 16) * (late & MOVES_MASK);
  }

  /** What one more move at `slot` costs. */
  price(slot: int): int {
    return this.totalWorth - (this.sumBefore(slot) >> 16);
  }

  /**
   * The most moves that a new leg in `slot` may have, for the score to stay at `floor` or more, if it replaces the leg
   * in `old`. For no such leg, pass 0 as its worth and moves.
   */
  affordableMoves(floor: int, slot: int, worth: int, old: int, oldWorth: int, oldMoves: int): int {
    let before = this.sumBefore(slot);
    let spare = this.score - floor;
    const otherWorth = this.totalWorth - oldWorth;
    if (oldMoves > 0) {
      spare -= this.earningsAmong(old === slot ? before : this.sumBefore(old), otherWorth, oldWorth, oldMoves);
      if (old < slot) before -= (oldWorth << 16) + oldMoves;
    }
    spare += this.earningsAmong(before, otherWorth, worth, 0);
    const price = worth + otherWorth - (before >> 16);
    return spare < price ? 0 : Math.min(MAX_MOVES, div(spare, Math.max(1, price)));
  }

  /** What a leg that is not counted would add to the score. */
  private earnings(slot: int, worth: int, moves: int): int {
    return this.earningsAmong(this.sumBefore(slot), this.totalWorth, worth, moves);
  }

  private earningsAmong(before: int, otherWorth: int, worth: int, moves: int): int {
    // `imul` never gives -0, which would turn the score into a float in JavaScript.
    return Math.imul(worth, this.turns + 1 - (before & MOVES_MASK) - moves) -
      Math.imul(moves, otherWorth - (before >> 16));
  }

  private sumBefore(slot: int): int {
    let sum: int = 0;
    for (let node = slot; node > 0; node &= node - 1) sum += this.tree[node];
    return sum;
  }
}
