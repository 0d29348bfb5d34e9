import type { float, int } from "../../../../host/numbers.ts";
import { intParameter, parameter } from "../../../../kit/parameter.ts";
import { cellAt, CELLS, columnOf, rowOf, STRIDE } from "../grid.ts";
import { pairOf } from "../small_turns.ts";

/** The windings are smoothed as widely as by averaging each with its neighbours this often. */
const BLURS = intParameter("swirl_blurs", 12, 0, 60);
/** The share of a value that exponential smoothing carries on to the next cell, for a kernel of the same variance. */
const CARRY = 2 * BLURS / (2 * BLURS + 3 + Math.sqrt(12 * BLURS + 9));
/** Windings beyond this add no more to the preference for a direction. */
const MAX_WINDING = parameter("max_winding", 4, 1, 20);
/** The windings that a 3×3 turn undoes: the areas that its two rings enclose. A 2×2 turn undoes one. */
const TRIPLE_WINDINGS = 6;
const CELL_NANOSECONDS = 30;

/**
 * The stream function of the tiles' ways home, which shows their eddies. A wide, gentle eddy adds little to the
 * distances and no single turn reduces it much, yet it takes many turns to unwind. Found early, it is unwound nearly for
 * free, by preferring one direction of turn. Left to the beam search, it is squeezed against the settled rows until a
 * narrow beam gets stuck in every strip.
 */
export class Swirl {
  /** By top-left cell, a pair of values to add for a 2×2 or a 3×3 turn: negative for the direction that unwinds. */
  readonly doubleBiases: Int32Array = new Int32Array(CELLS);
  readonly tripleBiases: Int32Array = new Int32Array(CELLS);
  /** By top-left cell: how many tiles, on balance, must still go clockwise round the middle of that 2×2 square. */
  private readonly windings = new Float64Array(CELLS);
  private readonly crossings = new Float64Array(CELLS);

  constructor(private readonly size: int) {}

  /**
   * Sets the biases for a board, to `weight` times the eddy's windings times those that the turn undoes.
   * Returns the work, in native nanoseconds.
   */
  measure(board: Int32Array, weight: float): float {
    const { size, windings } = this;
    this.count(board);
    this.smooth(1);
    this.smooth(STRIDE);
    for (let row = 0; row < size - 1; row++) {
      for (let at = cellAt(row, 0); at < cellAt(row, size - 1); at++) {
        const around = (windings[at] + windings[at + 1] + windings[at + STRIDE] + windings[at + STRIDE + 1]) / 4;
        this.doubleBiases[at] = biasOf(windings[at], weight);
        this.tripleBiases[at] = biasOf(around, TRIPLE_WINDINGS * weight);
      }
    }
    return CELL_NANOSECONDS * size * size;
  }

  private count(board: Int32Array): void {
    const { size, windings, crossings } = this;
    crossings.fill(0, 0, cellAt(size, size));
    // A tile crosses the columns between it and home, half in its own row and half in its home's.
    for (let row = 0; row < size; row++) {
      for (let column = 0; column < size; column++) {
        const tile = board[cellAt(row, column)];
        crossings[cellAt(row, column)] += 0.5;
        crossings[cellAt(row, columnOf(tile))] -= 0.5;
        crossings[cellAt(rowOf(tile), column)] += 0.5;
        crossings[tile] -= 0.5;
      }
    }
    // What goes right above a point must come back below it.
    for (let row = 0; row < size - 1; row++) {
      let rightwards: float = 0;
      for (let cell = cellAt(row, 0); cell < cellAt(row, size - 1); cell++) {
        rightwards += crossings[cell];
        windings[cell] = windings[cell - STRIDE] + rightwards;
      }
    }
  }

  /** Exponential smoothing along `step`, forwards and then backwards. The windings outside the board are 0. */
  private smooth(step: int): void {
    const { size, windings } = this;
    for (let row = 0; row < size - 1; row++) {
      for (let at = cellAt(row, 0); at < cellAt(row, size - 1); at++) {
        windings[at] += CARRY * (windings[at - step] - windings[at]);
      }
    }
    for (let row = size - 2; row >= 0; row--) {
      for (let at = cellAt(row, size - 2); at >= cellAt(row, 0); at--) {
        windings[at] += CARRY * (windings[at + step] - windings[at]);
      }
    }
  }
}

function biasOf(windings: float, weight: float): int {
  const bias: int = Math.trunc(weight * Math.max(-MAX_WINDING, Math.min(MAX_WINDING, windings)));
  return pairOf(0 - bias, bias);
}
