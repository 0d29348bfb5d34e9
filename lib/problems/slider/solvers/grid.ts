/**
 * Cells and lines. The grid sits in a 32 × 32 frame with a border of wall cells, so rows and columns count from 1 and
 * each fits one 32-bit mask. A cell is `row × 32 + column`. Lines 0 to 31 are the rows, and 32 to 63 the columns.
 *
 * @module
 */

export const CELLS = 1024;
export const LINES = 64;
/** No cell. It is the frame's corner, which nothing reads, so a dropped block can be put there without a test. */
export const NOWHERE = 0;

/** What a step adds to a cell. */
export const LEFT = -1;
export const RIGHT = 1;
export const UP = -32;
export const DOWN = 32;
export const STEPS = [LEFT, RIGHT, UP, DOWN];

export function cellAt(row: number, column: number): number {
  return (row << 5) | column;
}

export function rowOf(cell: number): number {
  return cell >> 5;
}

export function columnOf(cell: number): number {
  return cell & 31;
}

/** The line that is the column of `cell`. Its row's line is `rowOf(cell)`. */
export function columnLine(cell: number): number {
  return 32 + columnOf(cell);
}

/** The cell that is bit number `place` in the mask of `line`. */
export function cellOn(line: number, place: number): number {
  return line < 32 ? cellAt(line, place) : cellAt(place, line - 32);
}

export function isAcross(step: number): boolean {
  return step === LEFT || step === RIGHT;
}

/** The step that leads from one cell towards another in its row or column. */
export function stepTowards(from: number, to: number): number {
  return Math.sign(to - from) * (rowOf(from) === rowOf(to) ? RIGHT : DOWN);
}

/** The Manhattan distance. */
export function distance(a: number, b: number): number {
  return Math.abs(rowOf(a) - rowOf(b)) + Math.abs(columnOf(a) - columnOf(b));
}
