import type { int } from "../../../../host/numbers.ts";
import { identity, totalDistance, undoing } from "../grid.ts";
import { Plan } from "../plan.ts";

/** The two ends of an answer. */
export const START: int = 0;
export const FINISH: int = 1;

/** A turn at one end, as one number. */
export function moveOf(end: int, turn: int): int {
  return turn << 1 | end;
}

/**
 * Bidirectional search: an answer that grows forwards from the puzzle, and backwards from the sorted board. What is left
 * between the two boards, the gap, is a puzzle of its own, and seen from the finish it is the inverse of that puzzle.
 */
export class Ends {
  /** By end. */
  readonly plans: Plan[];

  /** Goes on from `start`, which it changes. */
  constructor(start: Plan, finish = new Plan(start.size, start.penalty)) {
    this.plans = [start, finish];
  }

  /** Adds moves made by `moveOf`. */
  playAll(moves: int[]): void {
    for (const move of moves) this.plans[move & 1].play(move >> 1);
  }

  /** The gap as a board, seen from one end: each tile is named by its cell at the other end. O(N²). */
  gap(end: int): Int32Array {
    const places = identity();
    const { cells, board } = this.plans[1 - end];
    for (const cell of cells) places[board[cell]] = cell;
    return this.plans[end].board.map((tile) => places[tile]);
  }

  /** The sum of the distances that the tiles have to go in the gap. O(N²). */
  distance(): int {
    return totalDistance(this.gap(START), this.plans[START].cells);
  }

  /** Ends that can go on separately. */
  copy(): Ends {
    return new Ends(this.plans[START].copy(), this.plans[FINISH].copy());
  }

  /** The whole answer. It sorts the board if the gap is closed. */
  joined(): Plan {
    const plan = this.plans[START].copy();
    plan.playAll(undoing(this.plans[FINISH].moves));
    return plan;
  }
}
