/**
 * The input as the solvers see it. A cell is one number, `row × 64 + column`, both counted from 1, so that the cells
 * just off the board have numbers too.
 *
 * @module
 */
import type { int } from "../../../host/numbers.ts";
import type { Reader } from "../../../kit/reader.ts";

/** What a step down adds to a cell. */
export const DOWN: int = 64;
/** What a step to the right adds to a cell. */
export const RIGHT: int = 1;
/** The four steps, clockwise. */
export const STEPS: Int32Array = Int32Array.of(RIGHT, DOWN, -RIGHT, -DOWN);
/** Stands for an empty cell. */
export const NO_CUBE: int = -1;

/** The cell in this row and column. */
export function cellAt(row: int, column: int): int {
  return (row << 6) | column;
}

/** The row of a cell. */
export function rowOf(cell: int): int {
  return cell >> 6;
}

/** The column of a cell. */
export function columnOf(cell: int): int {
  return cell & 63;
}

/** The number of steps between two cells on an empty board. */
export function distance(from: int, to: int): int {
  return Math.abs(rowOf(from) - rowOf(to)) + Math.abs(columnOf(from) - columnOf(to));
}

/** A step from `cell` towards `target`, vertical if that is possible and preferred; 0 on the target. */
export function stepTowards(cell: int, target: int, preferVertical: boolean): int {
  const vertical = rowOf(cell) === rowOf(target) ? 0 : cell < target ? DOWN : -DOWN;
  const horizontal = columnOf(cell) === columnOf(target) ? 0 : columnOf(cell) < columnOf(target) ? RIGHT : -RIGHT;
  return horizontal === 0 || (preferVertical && vertical !== 0) ? vertical : horizontal;
}

/** The cubes by rising key. Cells as keys give reading order: row by row, from left to right. */
export function ranking(keys: Int32Array): int[] {
  return Array.from(keys, (_, cube) => cube).sort((a, b) => keys[a] - keys[b]);
}

/** A board of `size` × `size` on which cube `i` goes from `starts[i]` to `targets[i]`. */
export class Puzzle {
  readonly size: int;
  readonly cubes: int;
  /** The length of an array that has a place for every cell on the board or next to it. */
  readonly cells: int;
  readonly starts: Int32Array;
  readonly targets: Int32Array;

  constructor(size: int, starts: Int32Array, targets: Int32Array) {
    this.size = size;
    this.cubes = starts.length;
    this.cells = cellAt(size + 2, 0);
    this.starts = starts;
    this.targets = targets;
  }

  /** Whether a cell is on the board. */
  holds(cell: int): boolean {
    return rowOf(cell) >= 1 && rowOf(cell) <= this.size && columnOf(cell) >= 1 && columnOf(cell) <= this.size;
  }

  /** The cube that starts on each cell, or `NO_CUBE`. */
  startingBoard(): Int32Array {
    const board = new Int32Array(this.cells).fill(NO_CUBE);
    for (let cube = 0; cube < this.cubes; cube++) board[this.starts[cube]] = cube;
    return board;
  }

  /** The cube that has `cell` as both its start and its target, or `NO_CUBE`. It may not figure in a plan at all. */
  residentOf(cell: int): int {
    for (let cube = 0; cube < this.cubes; cube++) {
      if (this.starts[cube] === cell && this.targets[cube] === cell) return cube;
    }
    return NO_CUBE;
  }

  /** The moves needed if cubes could pass through each other. */
  totalDistance(): int {
    return this.starts.reduce((total, start, cube) => total + distance(start, this.targets[cube]), 0);
  }

  /** The puzzle from the targets to the starts. Its plans are this one's, played backwards. */
  reversed(): Puzzle {
    return new Puzzle(this.size, this.targets, this.starts);
  }
}

/** Reads the contest's input. */
export function readPuzzle(input: Reader): Puzzle {
  const size = input.int();
  const cubes = input.int();
  const readCells = () => new Int32Array(cubes).map(() => cellAt(input.int(), input.int()));
  return new Puzzle(size, readCells(), readCells());
}
