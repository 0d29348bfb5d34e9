/**
 * Cells and turns, as every RotatingNumbers solver writes them.
 *
 * A cell is `(row + 1) × STRIDE + column + 1`. The stride is so wide that the difference of two cells says how far
 * apart they are in rows and in columns, so one table lookup prices any displacement. A tile is named by its home cell.
 *
 * @module
 */
import type { int } from "../../../host/numbers.ts";

/** The largest side of a board. */
export const MAX_SIZE = 40;
/** Room for a margin of one cell around the board, and for every difference of two columns. */
export const STRIDE = 2 * MAX_SIZE + 3;
/** The length of an array indexed by cell. */
export const CELLS = (MAX_SIZE + 2) * STRIDE;
/** A table of displacements is indexed by `CENTRE + cell - otherCell`. */
export const CENTRE = CELLS + MAX_SIZE + 1;

/** Directions, in clockwise quarter turns. */
export const RIGHT = 1;
export const HALF = 2;
export const LEFT = 3;

/** The tile in each cell. The margin holds tiles that are always at home. */
export type Board = Int32Array;

/** A square of cells, by its top-left one. */
export interface Square {
  row: number;
  column: number;
  side: number;
}

/** What a turn does to one tile. */
export interface Step {
  from: number;
  to: number;
}

/** A turn of a square, in one of the three directions. */
export class Turn implements Square {
  constructor(readonly row: int, readonly column: int, readonly side: int, readonly quarters: int) {}

  get corner(): number {
    return cellAt(this.row, this.column);
  }

  /** What the contest charges. A half turn is two moves. */
  get cost(): number {
    const span = this.side - 1;
    return Math.floor(Math.sqrt(span * span * span)) * (this.quarters === HALF ? 2 : 1);
  }

  /** The turn that undoes this one. */
  inverse(): Turn {
    return new Turn(this.row, this.column, this.side, 4 - this.quarters);
  }

  /** Where it takes the tile that is `down` rows and `across` columns from its corner. */
  target(down: number, across: number): number {
    const { row, column, side, quarters } = this;
    if (quarters === RIGHT) return cellAt(row + across, column + side - 1 - down);
    if (quarters === LEFT) return cellAt(row + side - 1 - across, column + down);
    return cellAt(row + side - 1 - down, column + side - 1 - across);
  }

  /** The steps of the tiles that it moves, in row order. */
  steps(): Step[] {
    return cellsIn(this)
      .map((from) => ({ from, to: this.target(rowOf(from) - this.row, columnOf(from) - this.column) }))
      .filter(({ from, to }) => from !== to);
  }
}

/** The cell at a row and column, each from -1 to the board's side. */
export function cellAt(row: int, column: int): int {
  return (row + 1) * STRIDE + column + 1;
}

export function rowOf(cell: number): number {
  return Math.floor(cell / STRIDE) - 1;
}

export function columnOf(cell: number): number {
  return cell % STRIDE - 1;
}

/** The Manhattan distance between two cells. */
export function distance(from: number, to: number): number {
  return Math.abs(rowOf(from) - rowOf(to)) + Math.abs(columnOf(from) - columnOf(to));
}

/** The sum of the distances from home of the tiles in `cells`. */
export function totalDistance(board: Board, cells: number[]): number {
  return cells.reduce((sum, cell) => sum + distance(cell, board[cell]), 0);
}

/** A length that is Manhattan for the share `manhattan`, and Euclidean for the rest. */
export function blendedLength(rows: number, columns: number, manhattan: number): number {
  return manhattan * (rows + columns) + (1 - manhattan) * Math.sqrt(rows * rows + columns * columns);
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

/** The cells of a square that lie on a board of side `size`, in row order. */
export function cellsIn({ row: top, column: left, side }: Square, size = MAX_SIZE): number[] {
  const cells = [];
  for (let row = Math.max(0, top); row < Math.min(size, top + side); row++) {
    for (let column = Math.max(0, left); column < Math.min(size, left + side); column++) {
      cells.push(cellAt(row, column));
    }
  }
  return cells;
}

/** The square of the cells within `reach` rows and columns of `cell`. It may stick out of the board. */
export function around(cell: number, reach: number): Square {
  return { row: rowOf(cell) - reach, column: columnOf(cell) - reach, side: 2 * reach + 1 };
}

export function overlap(a: Square, b: Square): boolean {
  const rows = b.row - a.row, columns = b.column - a.column;
  return Math.max(rows, columns) < a.side && Math.min(rows, columns) > -b.side;
}

/** The turns that undo `turns`. */
export function undoing(turns: Turn[]): Turn[] {
  return turns.map((turn) => turn.inverse()).reverse();
}

/** Makes a turn on a board, four tiles at a time. O(side²). */
export function rotate(board: Board, { row, column, side, quarters }: Turn): void {
  for (let span = side - 1, corner = cellAt(row, column); span > 0; span -= 2, corner += STRIDE + 1) {
    for (let i = 0; i < span; i++) {
      const top = corner + i, right = corner + span + i * STRIDE;
      const bottom = corner + span * (STRIDE + 1) - i, left = corner + (span - i) * STRIDE;
      if (quarters === HALF) cycle(board, top, right, bottom, left);
      cycle(board, top, quarters === LEFT ? left : right, bottom, quarters === LEFT ? right : left);
    }
  }
}

function cycle(board: Board, a: number, b: number, c: number, d: number): void {
  const last = board[d];
  board[d] = board[c];
  board[c] = board[b];
  board[b] = board[a];
  board[a] = last;
}

const SORTED = Int32Array.from({ length: CELLS }, (_, cell) => cell);

/** A new board with every tile at home. */
export function sortedBoard(): Board {
  return SORTED.slice();
}

/** A table of displacements, from a function of the rows and columns apart, both not negative. */
export function tabulate(size: number, price: (rows: number, columns: number) => number): Int16Array {
  const table = new Int16Array(2 * CENTRE);
  for (let rows = 0; rows <= size + 1; rows++) {
    for (let columns = 0; columns <= size + 1; columns++) {
      const value = Math.min(0x7fff, Math.round(price(rows, columns)));
      table[CENTRE + rows * STRIDE + columns] = table[CENTRE + rows * STRIDE - columns] = value;
      table[CENTRE - rows * STRIDE + columns] = table[CENTRE - rows * STRIDE - columns] = value;
    }
  }
  return table;
}
