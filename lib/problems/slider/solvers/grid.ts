/**
 * Cells and lines. The grid sits in a 32 × 32 frame with a border of wall cells, so rows and columns count from 1 and
 * each fits one 32-bit mask. A cell is `row × 32 + column`. Lines 0 to 31 are the rows, and 32 to 63 the columns.
 *
 * @module
 */
import type { int } from "../../../host/numbers.ts";

export const CELLS: int = 1024;
export const LINES: int = 64;
/** No cell. It is the frame's corner, which nothing reads, so a dropped block can be put there without a test. */
export const NOWHERE: int = 0;

/** Directions. `direction ^ 1` is the opposite one, and `direction ^ 2` is at a right angle. */
export const LEFT: int = 0;
export const RIGHT: int = 1;
export const UP: int = 2;
export const DOWN: int = 3;
/** What a step adds to a cell, by direction. */
export const STEPS: int[] = [LEFT, RIGHT, UP, DOWN].map(stepOf);

export function cellAt(row: int, column: int): int {
  return (row << 5) | column;
}

export function rowOf(cell: int): int {
  return cell >> 5;
}

export function columnOf(cell: int): int {
  return cell & 31;
}

/** The line that is the column of `cell`. Its row's line is `rowOf(cell)`. */
export function columnLine(cell: int): int {
  return 32 | (cell & 31);
}

/** `STEPS[direction]`, without the load. */
export function stepOf(direction: int): int {
  return (((direction & 1) << 1) - 1) << ((direction >> 1) * 5);
}

export function inSameRow(a: int, b: int): boolean {
  return (a ^ b) < 32;
}

/** The step that leads from one cell towards another in its row or column. */
export function stepTowards(from: int, to: int): int {
  return (to > from ? 1 : -1) << (inSameRow(from, to) ? 0 : 5);
}

/** The line through two different cells that share a row or a column. */
export function lineThrough(a: int, b: int): int {
  return inSameRow(a, b) ? rowOf(a) : columnLine(a);
}

/** The bit number of `cell` in the mask of a line through it. */
export function placeOn(line: int, cell: int): int {
  return line < 32 ? columnOf(cell) : rowOf(cell);
}

/** The mask of the cells of `line` that a move passes: all from `from` to `to` but the first. */
export function pathMask(line: int, from: int, to: int): int {
  const shift = line < 32 ? 0 : 5;
  const start = (from >> shift) & 31;
  const end = (to >> shift) & 31;
  return start < end ? (-2 << start) ^ (-2 << end) : (-1 << start) ^ (-1 << end);
}

/** The Manhattan distance. */
export function distance(a: int, b: int): int {
  return Math.abs(rowOf(a) - rowOf(b)) + Math.abs(columnOf(a) - columnOf(b));
}
