/**
 * The input as the solvers see it. A cell is one number, `row × 64 + column`, both counted from 1, so that the cells
 * just off the board have numbers too.
 *
 * @module
 */
import type { int } from "../../../host/numbers.ts";
import type { Reader } from "../../../kit/reader.ts";

/** What a step down adds to a cell. */
export const DOWN = 64;
/** What a step to the right adds to a cell. */
export const RIGHT = 1;
/** The four steps, clockwise. */
export const STEPS = [RIGHT, DOWN, -RIGHT, -DOWN];
/** Stands for an empty cell. */
export const NO_CUBE = -1;

/** The cell in this row and column. */
export function cellAt(row: number, column: number): number {
  return (row << 6) | column;
}

/** The row of a cell. */
export function rowOf(cell: number): number {
  return cell >> 6;
}

/** The column of a cell. */
export function columnOf(cell: number): number {
  return cell & 63;
}

/** The number of steps between two cells on an empty board. */
export function distance(from: number, to: number): number {
  return Math.abs(rowOf(from) - rowOf(to)) + Math.abs(columnOf(from) - columnOf(to));
}

/** A step from `cell` towards `target`, vertical if that is possible and preferred; 0 on the target. */
export function stepTowards(cell: number, target: number, preferVertical: boolean): number {
  const vertical = Math.sign(rowOf(target) - rowOf(cell)) * DOWN;
  const horizontal = Math.sign(columnOf(target) - columnOf(cell)) * RIGHT;
  return horizontal === 0 || (preferVertical && vertical !== 0) ? vertical : horizontal;
}

/** The cubes by rising key. Cells as keys give reading order: row by row, from left to right. */
export function ranking(keys: number[]): number[] {
  return keys.map((_, cube) => cube).sort((a, b) => keys[a] - keys[b]);
}

/** A board of `size` × `size` on which cube `i` goes from `starts[i]` to `targets[i]`. */
export class Puzzle {
  readonly cubes: number;
  /** By cell, on the board or next to it: the cube that starts there, or `NO_CUBE`. */
  readonly board: Int8Array;
  /** By cube: the moves that it would need if cubes could pass through each other. */
  readonly distances: number[];
  readonly totalDistance: number;
  private opposite: Puzzle | undefined;

  constructor(readonly size: number, readonly starts: number[], readonly targets: number[]) {
    this.cubes = starts.length;
    this.board = new Int8Array(cellAt(size + 2, 0)).fill(NO_CUBE);
    starts.forEach((cell, cube) => this.board[cell] = cube);
    this.distances = starts.map((cell, cube) => distance(cell, targets[cube]));
    this.totalDistance = this.distances.reduce((total, moves) => total + moves, 0);
  }

  /** Whether a cell is on the board. */
  holds(cell: number): boolean {
    return rowOf(cell) >= 1 && rowOf(cell) <= this.size && columnOf(cell) >= 1 && columnOf(cell) <= this.size;
  }

  /** The cube that has `cell` as both its start and its target, or `NO_CUBE`. It may not figure in a plan at all. */
  residentOf(cell: number): number {
    const cube: int = this.board[cell];
    return cube !== NO_CUBE && this.distances[cube] === 0 ? cube : NO_CUBE;
  }

  /** The puzzle from the targets to the starts. Its plans are this one's, played backwards. */
  reversed(): Puzzle {
    this.opposite ??= new Puzzle(this.size, this.targets, this.starts);
    this.opposite.opposite = this;
    return this.opposite;
  }
}

/** Reads the contest's input. */
export function readPuzzle(input: Reader): Puzzle {
  const size = input.int();
  const cubes = input.int();
  const readCells = () => Array.from({ length: cubes }, () => cellAt(input.int(), input.int()));
  return new Puzzle(size, readCells(), readCells());
}
