import type { int } from "../../../host/numbers.ts";
import type { Reader } from "../../../kit/reader.ts";
import {
  cellAt,
  CELLS,
  columnLine,
  columnOf,
  LINES,
  lineThrough,
  NOWHERE,
  pathMask,
  rowOf,
  stepOf,
  stepTowards,
} from "./grid.ts";

/** The contest's time limit for one case. */
export const LIMIT_SECONDS = 10;

/** An input, with the tables that follow from its holes. A block is known by the cell it starts in. */
export class Puzzle {
  readonly size: int;
  readonly colours: int;
  /** N²: the number of turns in a game, and what a drop on the first is multiplied by. */
  readonly turns: int;
  /** The sum of `worth` over the blocks. */
  readonly totalWorth: int;
  readonly holes: int[] = [];
  readonly blocks: int[] = [];
  /** By cell: the colour of the block that starts there, or 0. */
  readonly colour: Int32Array = new Int32Array(CELLS);
  /** By line: the mask of its holes. */
  readonly holeMasks: Int32Array = new Int32Array(LINES);
  /** By `cell × 4 + direction`: the nearest hole that way, or `NOWHERE`. */
  readonly holeAhead: Int32Array = new Int32Array(CELLS * 4);
  /** By `cell × 4 + direction`: the cells on the way to that hole; every cell, walls included, if there is none. */
  readonly wayToHole: Int32Array = new Int32Array(CELLS * 4).fill(-1);
  /** By row: the mask of the cells that are neither wall nor hole. */
  private readonly floorMasks = new Int32Array(32);

  constructor(input: Reader) {
    this.size = input.int();
    this.colours = input.int();
    this.turns = this.size * this.size;
    input.int(); // The number of holes, which the grid shows too.
    for (let row = 1; row <= this.size; row++) {
      for (let column = 1; column <= this.size; column++) this.fill(cellAt(row, column), input.int());
    }
    this.totalWorth = this.blocks.reduce((sum, block) => sum + this.worth(block), 0);
    for (const hole of this.holes) this.markWaysTo(hole);
  }

  /** What a block scores for each point of Z. */
  worth(block: int): int {
    return this.colour[block] - 1;
  }

  isInside(cell: int): boolean {
    return rowOf(cell) >= 1 && rowOf(cell) <= this.size && columnOf(cell) >= 1 && columnOf(cell) <= this.size;
  }

  isHole(cell: int): boolean {
    return ((this.holeMasks[cell >> 5] >> (cell & 31)) & 1) !== 0;
  }

  /** Whether a block can stand in `cell`. */
  isFloor(cell: int): boolean {
    return ((this.floorMasks[cell >> 5] >> (cell & 31)) & 1) !== 0;
  }

  /** The cell that must be taken for a move to end at `to`; `NOWHERE` for a single step or a drop. */
  stopperOf(from: int, to: int): int {
    const step = stepTowards(from, to);
    return from + step === to || this.isHole(to) ? NOWHERE : to + step;
  }

  private fill(cell: int, content: int): void {
    if (content >= 0) this.floorMasks[rowOf(cell)] |= 1 << columnOf(cell);
    if (content > 0) {
      this.blocks.push(cell);
      this.colour[cell] = content;
    } else if (content < 0) {
      this.holes.push(cell);
      this.holeMasks[rowOf(cell)] |= 1 << columnOf(cell);
      this.holeMasks[columnLine(cell)] |= 1 << rowOf(cell);
    }
  }

  private markWaysTo(hole: int): void {
    for (let direction = 0; direction < 4; direction++) {
      const back = stepOf(direction ^ 1);
      for (let cell = hole + back; this.isFloor(cell); cell += back) {
        this.holeAhead[cell * 4 + direction] = hole;
        this.wayToHole[cell * 4 + direction] = pathMask(lineThrough(cell, hole), cell, hole);
      }
    }
  }
}
