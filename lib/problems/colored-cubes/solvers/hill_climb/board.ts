import type { Random } from "../../../../kit/random.ts";
import { Move } from "../plan.ts";
import { DOWN, NO_CUBE, type Puzzle, RIGHT, rowOf, stepTowards } from "../puzzle.ts";

/** Longer than any chain of cubes. */
const NO_ROOM = 1000;

/** Cubes that push each other aside, and the moves they have made. */
export class Board {
  readonly plan: Move[] = [];
  private readonly positions: number[];
  private readonly occupants: Int8Array;

  /** No step begins once `limit` moves are made. */
  constructor(private readonly puzzle: Puzzle, private readonly limit: number) {
    this.positions = puzzle.starts.slice();
    this.occupants = puzzle.board.slice();
  }

  /** Whether every cube is on its target. */
  solved(): boolean {
    return this.positions.every((cell, cube) => cell === this.puzzle.targets[cube]);
  }

  /** Whether the moves are used up. */
  exhausted(): boolean {
    return this.plan.length >= this.limit;
  }

  /** Takes a cube to its target with one turn at most. A coin decides which way it sets out. */
  walkHome(cube: number, random: Random): void {
    const verticalFirst = random.below(2) === 0;
    const target = this.puzzle.targets[cube];
    while (this.positions[cube] !== target && !this.exhausted()) {
      const cell = this.positions[cube];
      const next = cell + stepTowards(cell, target, verticalFirst);
      const sideways = rowOf(next) === rowOf(cell) ? DOWN : RIGHT;
      if (this.occupants[next] !== NO_CUBE) this.pushAside(next, random.below(2) === 0 ? sideways : -sideways);
      this.move(cell, next);
    }
  }

  /** Empties a cell by the shorter push. The line holds at most m − 1 < n cubes, so one side has room. */
  private pushAside(cell: number, preferred: number): void {
    const step = this.chainLength(cell, -preferred) < this.chainLength(cell, preferred) ? -preferred : preferred;
    for (let hole = cell + step * this.chainLength(cell, step); hole !== cell; hole -= step) {
      this.move(hole - step, hole);
    }
  }

  /** The number of cubes from `cell` up to the first empty cell in one direction. */
  private chainLength(cell: number, step: number): number {
    let length = 0;
    for (; this.occupants[cell] !== NO_CUBE; cell += step) length++;
    return this.puzzle.holds(cell) ? length : NO_ROOM;
  }

  private move(from: number, to: number): void {
    const cube = this.occupants[from];
    this.occupants[from] = NO_CUBE;
    this.occupants[to] = cube;
    this.positions[cube] = to;
    this.plan.push(new Move(cube, from, to));
  }
}
