/**
 * Cells and turns, as every RotatingNumbers solver writes them.
 *
 * A cell is `(row + 1) × STRIDE + column + 1`. The stride is so wide that the difference of two cells says how far
 * apart they are in rows and in columns, so one table lookup prices any displacement. A tile is named by its home cell.
 *
 * @module
 */
import { div, type float, type int } from "../../../host/numbers.ts";

/** The largest side of a board. */
export const MAX_SIZE: int = 40;
/** Room for a margin of one cell around the board, and for every difference of two columns. */
export const STRIDE: int = 2 * MAX_SIZE + 3;
/** The length of an array indexed by cell. */
export const CELLS: int = (MAX_SIZE + 2) * STRIDE;
/** A table of displacements has length `2 × CENTRE`, and is indexed by `CENTRE + cell - otherCell`. */
export const CENTRE: int = CELLS + MAX_SIZE + 1;

/** Directions, in clockwise quarter turns. */
export const RIGHT: int = 1;
export const HALF: int = 2;
export const LEFT: int = 3;

/** No turn has this number. */
export const NO_TURN: int = 0;

/** The cell at a row and column, each from -1 to the board's side. */
export function cellAt(row: int, column: int): int {
  return (row + 1) * STRIDE + column + 1;
}

/** The row of a cell. */
export function rowOf(cell: int): int {
  return div(cell, STRIDE) - 1;
}

/** The column of a cell. */
export function columnOf(cell: int): int {
  return cell % STRIDE - 1;
}

/** The Manhattan distance between two cells. */
export function distance(from: int, to: int): int {
  return Math.abs(rowOf(from) - rowOf(to)) + Math.abs(columnOf(from) - columnOf(to));
}

/** A length that is Manhattan for the share `manhattan`, and Euclidean for the rest. */
export function blendedLength(rows: float, columns: float, manhattan: float): float {
  return manhattan * (rows + columns) + (1 - manhattan) * Math.sqrt(rows * rows + columns * columns);
}

/** A turn of the square whose top-left cell is `corner`. */
export function turnOf(corner: int, side: int, quarters: int): int {
  return corner << 8 | side << 2 | quarters;
}

/** The top-left cell of a turn's square. */
export function cornerOf(turn: int): int {
  return turn >> 8;
}

/** The side of a turn's square. */
export function sideOf(turn: int): int {
  return turn >> 2 & 63;
}

/** The direction of a turn. */
export function quartersOf(turn: int): int {
  return turn & 3;
}

/** The turn that undoes `turn`. */
export function inverseOf(turn: int): int {
  return turn ^ (turn & 1) << 1;
}

/** The turns that undo `turns`. */
export function undoing(turns: int[]): int[] {
  return turns.map(inverseOf).reverse();
}

/** What the contest charges for a turn. A half turn is two moves. */
export function costOf(turn: int): int {
  const span = sideOf(turn) - 1;
  const quarter: int = Math.floor(Math.sqrt(span * span * span));
  return quartersOf(turn) === HALF ? 2 * quarter : quarter;
}

/** Moves the items at four indexes, given clockwise, on by `quarters`. */
export function cycle(items: Int32Array, a: int, b: int, c: int, d: int, quarters: int): void {
  const first = items[a], second = items[b], third = items[c], fourth = items[d];
  items[a] = quarters === RIGHT ? fourth : quarters === LEFT ? second : third;
  items[b] = quarters === RIGHT ? first : quarters === LEFT ? third : fourth;
  items[c] = quarters === RIGHT ? second : quarters === LEFT ? fourth : first;
  items[d] = quarters === RIGHT ? third : quarters === LEFT ? first : second;
}

/** Applies a turn to an array indexed by cell. O(side²). */
export function rotate(items: Int32Array, turn: int): void {
  const quarters = quartersOf(turn);
  let corner = cornerOf(turn);
  for (let span = sideOf(turn) - 1; span > 0; span -= 2) {
    const bottom = corner + span * STRIDE;
    for (let i = 0; i < span; i++) {
      cycle(items, corner + i, corner + span + i * STRIDE, bottom + span - i, bottom - i * STRIDE, quarters);
    }
    corner += STRIDE + 1;
  }
}

/** An array that holds each cell's own number: the solved board. */
export function identity(): Int32Array {
  return new Int32Array(CELLS).map((_, cell) => cell);
}

/** The cells of a board, in row order. */
export function cellsOf(size: int): Int32Array {
  return new Int32Array(size * size).map((_, i) => cellAt(div(i, size), i % size));
}

/** The sum of the distances from home of the tiles that `board` has in `cells`. */
export function totalDistance(board: Int32Array, cells: Int32Array): int {
  return cells.reduce((sum, cell) => sum + distance(cell, board[cell]), 0);
}

/** A rectangle of cells: the rows that start in `first` to `last`, each up to `span` cells further. */
export interface Rectangle {
  first: int;
  last: int;
  span: int;
}

/** The cells of the board within `reach` rows and columns of `cell`. */
export function around(cell: int, reach: int, size: int): Rectangle {
  const left = Math.max(0, columnOf(cell) - reach);
  return {
    first: cellAt(Math.max(0, rowOf(cell) - reach), left),
    last: cellAt(Math.min(size - 1, rowOf(cell) + reach), left),
    span: Math.min(size - 1, columnOf(cell) + reach) - left,
  };
}

/** A table of displacements, from a function of the rows and columns apart, both not negative. */
export function tabulate(size: int, price: (rows: int, columns: int) => int): Int16Array {
  const table = new Int16Array(2 * CENTRE);
  for (let rows = 0; rows <= size + 1; rows++) {
    for (let columns = 0; columns <= size + 1; columns++) {
      const value = price(rows, columns);
      table[CENTRE + rows * STRIDE + columns] = table[CENTRE + rows * STRIDE - columns] = value;
      table[CENTRE - rows * STRIDE + columns] = table[CENTRE - rows * STRIDE - columns] = value;
    }
  }
  return table;
}
