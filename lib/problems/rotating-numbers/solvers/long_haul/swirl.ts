import { intParameter, parameter } from "../../../../kit/parameter.ts";
import { type Board, cellAt, CELLS, cellsIn, clamp, columnOf, STRIDE } from "../grid.ts";

/** The windings are smoothed as widely as by averaging each with its neighbours this often. */
const BLURS = intParameter("swirl_blurs", 12, 0, 60);
/** The share of a value that exponential smoothing carries on to the next cell, for a kernel of the same variance. */
const CARRY = 2 * BLURS / (2 * BLURS + 3 + Math.sqrt(12 * BLURS + 9));
/** Windings beyond this add no more to the preference for a direction. */
const MAX_WINDING = parameter("max_winding", 4, 1, 20);
/** The windings that a 3×3 turn undoes: the areas that its two rings enclose. A 2×2 turn undoes one. */
const TRIPLE_WINDINGS = 6;

/**
 * The stream function of the tiles' ways home, which shows their eddies. A wide, gentle eddy adds little to the
 * distances and no single turn reduces it much, yet it takes many turns to unwind. Found early, it is unwound nearly for
 * free, by preferring one direction of turn. Left to the beam search, it is squeezed against the settled rows until a
 * narrow beam gets stuck in every strip.
 */
export class Swirl {
  /** By top-left cell, and then by side less 2. */
  private readonly biases = new Int32Array(2 * CELLS);
  /** By top-left cell: how many tiles, on balance, must still go clockwise round the middle of that 2×2 square. */
  private readonly windings = new Float64Array(CELLS);
  private readonly corners: number[];

  constructor(private readonly size: number) {
    this.corners = cellsIn({ row: 0, column: 0, side: size - 1 });
  }

  /** How much a right turn of a square is preferred, and a left turn avoided. */
  bias(corner: number, side: number): number {
    return this.biases[2 * corner + side - 2];
  }

  /** Sets the biases for a board, to `weight` times the eddy's windings times those that the turn undoes. */
  measure(board: Board, weight: number): void {
    const { windings, corners, biases } = this;
    this.count(board);
    const backwards = corners.toReversed();
    for (const step of [1, STRIDE]) {
      for (const at of corners) windings[at] += CARRY * (windings[at - step] - windings[at]);
      for (const at of backwards) windings[at] += CARRY * (windings[at + step] - windings[at]);
    }
    for (const at of corners) {
      const middle = (windings[at] + windings[at + 1] + windings[at + STRIDE] + windings[at + STRIDE + 1]) / 4;
      biases[2 * at] = weight * clamp(windings[at], -MAX_WINDING, MAX_WINDING);
      biases[2 * at + 1] = TRIPLE_WINDINGS * weight * clamp(middle, -MAX_WINDING, MAX_WINDING);
    }
  }

  private count(board: Board): void {
    const { size, windings } = this;
    // A tile crosses the columns between it and home, half in its own row and half in its home's.
    const crossings = new Float64Array(cellAt(size, 0));
    for (const cell of cellsIn({ row: 0, column: 0, side: size })) {
      const across = columnOf(board[cell]) - columnOf(cell);
      crossings[cell + across] -= 0.5;
      crossings[board[cell] - across] += 0.5;
    }
    // What goes right above a point must come back below it.
    for (const at of this.corners) {
      crossings[at] += crossings[at - 1];
      windings[at] = windings[at - STRIDE] + crossings[at];
    }
  }
}
