import type { int } from "../../../../host/numbers.ts";
import { CELLS, distance, identity, inverseOf } from "../grid.ts";
import { Plan } from "../plan.ts";

/** The two ends of an answer. */
export const START: int = 0;
export const FINISH: int = 1;

/** A turn at one end, as one number. */
export function moveOf(end: int, turn: int): int {
  return turn << 1 | end;
}

/**
 * An answer that grows from both ends: forwards from the puzzle, and backwards from the sorted board. What is left
 * between the two boards, the gap, is a puzzle of its own, and seen from the finish it is the inverse of that puzzle.
 */
export class Ends {
  /** By end. */
  readonly plans: Plan[];
  private readonly places: Int32Array = new Int32Array(CELLS);

  /** Goes on from `start`, which it changes. */
  constructor(start: Plan) {
    this.plans = [start, new Plan(start.size, start.penalty)];
  }

  /** Adds moves made by `moveOf`. */
  playAll(moves: int[]): void {
    for (const move of moves) this.plans[move & 1].play(move >> 1);
  }

  /** The gap as a board, seen from one end: each tile is named by its cell at the other end. O(N²). */
  gap(end: int): Int32Array {
    const cells = this.plans[end].cells;
    const gap = identity();
    for (const cell of cells) this.places[this.plans[1 - end].board[cell]] = cell;
    for (const cell of cells) gap[cell] = this.places[this.plans[end].board[cell]];
    return gap;
  }

  /** The sum of the distances that the tiles have to go in the gap. O(N²). */
  distance(): int {
    const cells = this.plans[START].cells;
    const gap = this.gap(START);
    let sum = 0;
    for (const cell of cells) sum += distance(cell, gap[cell]);
    return sum;
  }

  /** Ends that can go on separately. */
  copy(): Ends {
    const copy = new Ends(this.plans[START].copy());
    copy.plans[FINISH] = this.plans[FINISH].copy();
    return copy;
  }

  /** The whole answer. It sorts the board if the gap is closed. */
  joined(): Plan {
    const plan = this.plans[START].copy();
    for (const move of this.plans[FINISH].moves.slice().reverse()) plan.play(inverseOf(move));
    return plan;
  }
}
