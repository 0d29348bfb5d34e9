import { type Board, cellAt, rotate, sortedBoard, totalDistance, type Turn, undoing } from "../grid.ts";
import type { Plan } from "../plan.ts";

/** The two ends of an answer. */
export const START = 0;
export const FINISH = 1;

/**
 * Bidirectional search: an answer that grows forwards from the puzzle, and backwards from the sorted board. What is left
 * between the two, the gap, is a puzzle of its own, and seen from the finish it is the inverse of that puzzle.
 */
export class Ends {
  /** By end: the gap as a board, and the turns so far. */
  readonly gaps: Board[];
  readonly turns: Turn[][] = [[], []];

  /** `count` ends may turn: both, or the start alone. */
  constructor(readonly puzzle: Plan, readonly count: number) {
    this.gaps = [puzzle.board.slice(), sortedBoard()];
    this.invert(START);
  }

  /** Brings the other end's gap up to date, after any change to that of `end`. */
  invert(end: number): void {
    const gap = this.gaps[end], inverse = this.gaps[1 - end];
    for (const cell of this.puzzle.cells) inverse[gap[cell]] = cell;
  }

  /** Makes a turn in the gap, but does not add it to the answer. */
  rotate(end: number, turn: Turn): void {
    const gap = this.gaps[end], inverse = this.gaps[1 - end];
    rotate(gap, turn);
    for (let row = turn.row; row < turn.row + turn.side; row++) {
      const first = cellAt(row, turn.column);
      for (let cell = first; cell < first + turn.side; cell++) inverse[gap[cell]] = cell;
    }
  }

  play(end: number, turn: Turn): void {
    this.rotate(end, turn);
    this.turns[end].push(turn);
  }

  /** How far a tile has to go in the gap, on average. O(N²). */
  meanDistance(): number {
    return totalDistance(this.gaps[START], this.puzzle.cells) / this.puzzle.cells.length;
  }

  /** The whole answer. It sorts the puzzle if the gap is closed. */
  joined(): Turn[] {
    return [...this.turns[START], ...undoing(this.turns[FINISH])];
  }
}
