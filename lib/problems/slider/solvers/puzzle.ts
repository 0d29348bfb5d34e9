import type { Reader } from "../../../kit/reader.ts";
import { cellAt, CELLS, columnLine, columnOf, LINES, rowOf } from "./grid.ts";

/** The contest's time limit for one case. */
export const LIMIT_SECONDS = 10;

/** What a cell holds, if not a block's colour. */
export const EMPTY = 0;
export const HOLE = -1;
export const WALL = -2;

/** A step or a slide along a line, with what it needs there. */
export interface Move {
  readonly from: number;
  readonly to: number;
  readonly line: number;
  /** The mask of the cells that must be empty. */
  readonly path: number;
  /** The mask of the cell that must be taken; 0 for a step or a drop. */
  readonly stopper: number;
}

/** An input. A block is known by the cell that it starts in. */
export class Puzzle {
  readonly size: number;
  readonly colours: number;
  /** N²: the number of turns in a game, and what a drop on the first is multiplied by. */
  readonly turns: number;
  readonly totalWorth: number;
  readonly grid = new Int8Array(CELLS).fill(WALL);
  readonly holes: number[] = [];
  readonly blocks: number[] = [];
  /** By line: the mask of its holes. */
  readonly holeMasks = new Int32Array(LINES);

  constructor(input: Reader) {
    [this.size, this.colours] = input.ints(3); // The third is the number of holes, which the grid shows too.
    this.turns = this.size * this.size;
    for (let row = 1; row <= this.size; row++) {
      for (let column = 1; column <= this.size; column++) {
        const cell = cellAt(row, column);
        this.grid[cell] = input.int();
        if (this.grid[cell] > EMPTY) this.blocks.push(cell);
        if (!this.isHole(cell)) continue;
        this.holes.push(cell);
        this.holeMasks[row] |= 1 << column;
        this.holeMasks[columnLine(cell)] |= 1 << row;
      }
    }
    this.totalWorth = this.blocks.reduce((sum, block) => sum + this.worth(block), 0);
  }

  /** What a block scores for each point of Z. */
  worth(block: number): number {
    return this.grid[block] - 1;
  }

  isHole(cell: number): boolean {
    return this.grid[cell] === HOLE;
  }

  /** Whether a block can stand in `cell`. */
  isFloor(cell: number): boolean {
    return this.grid[cell] >= EMPTY;
  }

  /** The cells that follow `start` in the direction of `step`, up to a wall or a hole. */
  ray(start: number, step: number): number[] {
    const cells: number[] = [];
    for (let cell = start + step; this.isFloor(cell); cell += step) cells.push(cell);
    return cells;
  }

  /** The move between two cells of one line. */
  move(from: number, to: number): Move {
    const across = rowOf(from) === rowOf(to);
    const start = across ? columnOf(from) : rowOf(from);
    const end = across ? columnOf(to) : rowOf(to);
    const forwards = start < end;
    return {
      from,
      to,
      line: across ? rowOf(from) : columnLine(from),
      path: forwards ? (-2 << start) ^ (-2 << end) : (-1 << start) ^ (-1 << end),
      stopper: Math.abs(end - start) === 1 || this.isHole(to) ? 0 : 1 << (forwards ? end + 1 : end - 1),
    };
  }
}
