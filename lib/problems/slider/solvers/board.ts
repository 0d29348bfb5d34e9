import { trailingZeros } from "../../../host/numbers.ts";
import { cellAt, columnLine, columnOf, isAcross, LINES, rowOf } from "./grid.ts";
import { EMPTY, HOLE, type Move, type Puzzle } from "./puzzle.ts";

/** A bitboard: for each row and each column, the mask of the cells taken by a block or a wall. Each query is O(1). */
export class Board {
  constructor(private readonly puzzle: Puzzle, readonly masks = new Int32Array(LINES)) {}

  static of(puzzle: Puzzle, grid: Int8Array = puzzle.grid): Board {
    const board = new Board(puzzle);
    grid.forEach((content, cell) => {
      if (content !== EMPTY && content !== HOLE) board.toggle(cell);
    });
    return board;
  }

  clone(): Board {
    return new Board(this.puzzle, this.masks.slice());
  }

  copy(other: Board): void {
    this.masks.set(other.masks);
  }

  isTaken(cell: number): boolean {
    return ((this.masks[rowOf(cell)] >> columnOf(cell)) & 1) !== 0;
  }

  /** Empties a taken cell, or takes an empty one. */
  toggle(cell: number): void {
    this.masks[rowOf(cell)] ^= 1 << columnOf(cell);
    this.masks[columnLine(cell)] ^= 1 << rowOf(cell);
  }

  /** The mask of what prevents a move: the blocks in its way, and its stopper if that is missing. */
  faults({ line, path, stopper }: Move): number {
    return (this.masks[line] & path) | (~this.masks[line] & stopper);
  }

  /** Where a slide from `cell` ends: in a hole, or before a block or wall. */
  slide(cell: number, step: number): number {
    const across = isAcross(step);
    const line = across ? rowOf(cell) : columnLine(cell);
    const start = across ? columnOf(cell) : rowOf(cell);
    const [taken, holes] = [this.masks[line], this.puzzle.holeMasks[line]];
    const end = step < 0
      ? 31 - Math.clz32(((taken << 1) | holes) & ~(-2 << start))
      : trailingZeros(((taken >> 1) | holes) & (-1 << start));
    return across ? cellAt(line, end) : cellAt(end, columnOf(cell));
  }
}
