import { intParameter } from "../../../../kit/parameter.ts";
import { type Board, cellAt, clamp, columnOf, rowOf } from "../grid.ts";

/** The height of a strip. A beam narrower than `NARROW_WIDTH` does better with lower strips. */
const STRIP_ROWS = intParameter("strip_rows", 3, 2, 8);
const NARROW_WIDTH = intParameter("narrow_width", 500, 0, 5000);
/** The last strip has nowhere below to put tiles, so it is taller: from `MIN_LAST_ROWS` up to this many rows. */
const LAST_ROWS = intParameter("last_rows", 6, 3, 10);
const MIN_LAST_ROWS = 3;
/** A board up to this side is one strip. */
const ONE_STRIP_SIZE = intParameter("one_strip_size", 8, 6, 10);
/** The window of cells that may turn: rows above and below the strip, columns behind and ahead of the front. */
const ABOVE = intParameter("window_above", 1, 0, 2);
const BELOW = intParameter("window_below", 2, 0, 3);
const BEHIND = intParameter("window_behind", 1, 0, 3);
const AHEAD = intParameter("window_ahead", 2, 1, 8);
/** At the end of a strip the window keeps this many columns. */
const LAST_COLUMNS = intParameter("window_last", 4, 3, 7);
/** On a board up to this side, the window is the whole board. */
const OPEN_SIZE = intParameter("open_size", 7, 4, 8);

/** The rows from `top` up to `bottom`, and the columns from `left` up to `right`. */
export interface Window {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

/** One column of a strip. */
export interface Stage {
  column: number;
  /** The cells that must be right before the search goes on: the strip's, and those above it that may turn. */
  cells: number[];
  window: Window;
  /** The cells of this stage and all later ones. */
  cellsLeft: number;
}

/** The order in which a beam of about this width settles a board: strips from the top, each from left to right. */
export function stagesOf(size: number, width: number): Stage[] {
  const narrow = width < NARROW_WIDTH;
  const stages: Stage[] = [];
  for (let first = 0, end = 0; first < size; first = end) {
    const isLast = size <= ONE_STRIP_SIZE || size - first <= (narrow ? LAST_ROWS - 2 : LAST_ROWS);
    end = isLast ? size : Math.min(first + (narrow ? STRIP_ROWS - 1 : STRIP_ROWS), size - MIN_LAST_ROWS);
    const top = Math.max(0, first - ABOVE), bottom = Math.min(size, end + BELOW);
    for (let column = 0; column < size; column++) {
      const left = size <= OPEN_SIZE ? 0 : clamp(column - BEHIND, 0, size - LAST_COLUMNS);
      const right = size <= OPEN_SIZE ? size : Math.min(size, column + AHEAD + 1);
      const cells = Array.from({ length: end - top }, (_, i) => cellAt(top + i, column));
      const cellsLeft = (size - end) * size + (end - first) * (size - column);
      stages.push({ column, cells, window: { top, bottom, left, right }, cellsLeft });
    }
  }
  return stages;
}

/** The first stage that has a wrong tile, looking from `first` on; the number of stages if none has. */
export function frontOf(stages: Stage[], board: Board, first = 0): number {
  let front = first;
  while (front < stages.length && stages[front].cells.every((cell) => board[cell] === cell)) front++;
  return front;
}

/** A stage's window, grown to take in the tiles that belong in its cells. `places` gives the cell of each tile. */
export function windowFor({ column: front, cells, window }: Stage, places: Board, size: number): Window {
  let { bottom, left, right } = window;
  for (const tile of cells) {
    const row = rowOf(places[tile]), column = columnOf(places[tile]);
    left = Math.min(left, column);
    right = Math.max(right, column + 1);
    // Behind the front, a tile can only leave by a square below the strip.
    bottom = Math.max(bottom, Math.min(size, column < front && row >= window.bottom ? row + 2 : row + 1));
  }
  return { top: window.top, bottom, left, right };
}

export function contains({ top, bottom, left, right }: Window, cell: number): boolean {
  return cell >= cellAt(top, 0) && cell < cellAt(bottom, 0) && columnOf(cell) >= left && columnOf(cell) < right;
}
