import { type int, trailingZeros } from "../../../host/numbers.ts";
import { CELLS, LINES } from "./grid.ts";
import type { Puzzle } from "./puzzle.ts";

/**
 * Bitboards: numbered boards, each one mask per row and per column of the cells taken by a block or a wall.
 * Every query is O(1).
 *
 * Cells are taken apart by shifts here, not by `rowOf` and its kin: V8 pays for each call into another module.
 */
export class Boards {
  private readonly masks: Int32Array;
  private readonly holeMasks: Int32Array;
  private readonly wayToHole: Int32Array;

  /** Each of the `count` boards begins with a block wherever `colour` has one. */
  constructor(puzzle: Puzzle, count: int, colour: Int32Array = puzzle.colour) {
    this.masks = new Int32Array(count * LINES);
    this.holeMasks = puzzle.holeMasks;
    this.wayToHole = puzzle.wayToHole;
    for (let cell = 0; cell < CELLS; cell++) {
      if (colour[cell] > 0 || !puzzle.isInside(cell)) this.toggle(0, cell);
    }
    for (let board = 1; board < count; board++) this.copy(0, board);
  }

  copy(source: int, target: int): void {
    this.masks.copyWithin(target * LINES, source * LINES, (source + 1) * LINES);
  }

  mask(board: int, line: int): int {
    return this.masks[(board << 6) | line];
  }

  isTaken(board: int, cell: int): boolean {
    return ((this.masks[(board << 6) | (cell >> 5)] >> (cell & 31)) & 1) !== 0;
  }

  /** Empties a taken cell, or takes an empty one. */
  toggle(board: int, cell: int): void {
    this.masks[(board << 6) | (cell >> 5)] ^= 1 << (cell & 31);
    this.masks[(board << 6) | 32 | (cell & 31)] ^= 1 << (cell >> 5);
  }

  /** Where a slide from `cell` ends: in a hole, or before a block or wall. */
  slide(board: int, cell: int, direction: int): int {
    const across = direction < 2;
    const line = across ? cell >> 5 : 32 | (cell & 31);
    const start = across ? cell & 31 : cell >> 5;
    const taken = this.masks[(board << 6) | line];
    const holes = this.holeMasks[line];
    const end = (direction & 1) === 0
      ? 31 - Math.clz32(((taken << 1) | holes) & ~(-2 << start))
      : trailingZeros(((taken >> 1) | holes) & (-1 << start));
    return across ? cell + end - start : cell + ((end - start) << 5);
  }

  /** One bit for each direction in which a slide from `cell` reaches a hole. */
  drops(board: int, cell: int): int {
    const row = this.masks[(board << 6) | (cell >> 5)];
    const column = this.masks[(board << 6) | 32 | (cell & 31)];
    const ways = this.wayToHole;
    const first = cell << 2;
    return ((row & ways[first]) === 0 ? 1 : 0) | ((row & ways[first | 1]) === 0 ? 2 : 0) |
      ((column & ways[first | 2]) === 0 ? 4 : 0) | ((column & ways[first | 3]) === 0 ? 8 : 0);
  }
}
