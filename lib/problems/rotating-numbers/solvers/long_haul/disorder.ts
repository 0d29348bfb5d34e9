import { pow } from "../../../../kit/math.ts";
import { parameter } from "../../../../kit/parameter.ts";
import { blendedLength, type Board, cellAt, CENTRE, STRIDE, tabulate } from "../grid.ts";
import { type Change, Changes } from "../small_turns.ts";

/** The disorder of a tile that is one cell from home. */
export const UNIT = 32;
/** A tile counts by this power of its distance. */
const POWER = parameter("settle_power", 1.55, 1, 2);
/** Distance is this much Manhattan, and Euclidean for the rest. */
const MANHATTAN = parameter("settle_manhattan", 0.55, 0, 1);
/** What two tiles side by side add, in `UNIT`s, if their homes are diagonal, two in line, or further apart. */
const DIAGONAL_BREAK = parameter("diagonal_break", 0.7, 0, 1.5);
const STRAIGHT_BREAK = parameter("straight_break", 0.5, 0, 1.5);
const FAR_BREAK = parameter("far_break", 0.72, 0, 1.5);
/** What each further cell between their homes adds. */
const BREAK_SLOPE = parameter("break_slope", 0.07, 0, 1.5);

/**
 * The value that the last search lowers, to 0 on a sorted board. It counts each tile's distance from home, and each pair
 * of neighbours that do not belong side by side: a turn mends at most 8 or 12 such breaks.
 */
export class Disorder {
  /** What small turns do to the distances. */
  readonly changes: Changes;
  /** By tile less cell, and by tile less neighbouring tile. */
  private readonly distances: Int16Array;
  private readonly breaks: Int16Array;

  /** If `symmetric`, all breaks count alike, so that a board and its inverse have the same value. */
  constructor(private readonly size: number, symmetric: boolean) {
    this.distances = tabulate(size, (rows, columns) => UNIT * pow(blendedLength(rows, columns, MANHATTAN), POWER));
    this.changes = new Changes(this.distances, size);
    this.breaks = tabulate(size, (rows, columns) => {
      if (rows + columns < 2) return 0;
      if (symmetric) return UNIT * FAR_BREAK;
      if (rows + columns === 2) return UNIT * (rows === 1 ? DIAGONAL_BREAK : STRAIGHT_BREAK);
      return UNIT * (FAR_BREAK + BREAK_SLOPE * (rows + columns - 3));
    });
  }

  /** The value of a whole board. O(N²). */
  of(board: Board): number {
    let sum = 0;
    for (let row = -1; row < this.size; row++) {
      for (let cell = cellAt(row, -1); cell < cellAt(row, this.size); cell++) {
        const tile = CENTRE + board[cell];
        sum += this.distances[tile - cell] + this.breaks[tile - board[cell + 1]] +
          this.breaks[tile - board[cell + STRIDE]];
      }
    }
    return sum;
  }

  /** What turning a square does to the breaks. Only its rim matters: the neighbours inside it stay neighbours. */
  breaksChange(board: Board, corner: number, side: number): Change {
    const { breaks } = this;
    const span = side - 1;
    let now = 0, right = 0, left = 0;
    for (let i = 0; i < side; i++) {
      // A cell on each edge, clockwise from the top. For each: its tile, and the tile next to it outside the square.
      const a = corner + i, b = corner + span + i * STRIDE;
      const c = corner + span * (STRIDE + 1) - i, d = corner + (span - i) * STRIDE;
      const inA = board[a], inB = board[b], inC = board[c], inD = board[d];
      const outA = CENTRE + board[a - STRIDE], outB = CENTRE + board[b + 1];
      const outC = CENTRE + board[c + STRIDE], outD = CENTRE + board[d - 1];
      now += breaks[outA - inA] + breaks[outB - inB] + breaks[outC - inC] + breaks[outD - inD];
      right += breaks[outA - inD] + breaks[outB - inA] + breaks[outC - inB] + breaks[outD - inC];
      left += breaks[outA - inB] + breaks[outB - inC] + breaks[outC - inD] + breaks[outD - inA];
    }
    return { right: right - now, left: left - now };
  }
}
