import { trailingZeros } from "../../../../host/numbers.ts";
import { ClearableArray } from "../../../../kit/clearable_array.ts";
import type { Random } from "../../../../kit/random.ts";
import type { Board } from "../board.ts";
import { CELLS, columnLine, isAcross, LINES, NOWHERE, rowOf, STEPS } from "../grid.ts";
import type { Move, Puzzle } from "../puzzle.ts";
import type { Route } from "./legs.ts";

/** Routes for one block, on a board from which it has been lifted. */
export class Router {
  /** The cells searched from, as a measure of work; the caller resets it. */
  searched = 0;
  /** By line: the moves into a hole that leave it at a right angle. */
  readonly exits = Array.from({ length: LINES }, (): Move[] => []);
  /** For each cell and each of `STEPS`: the path to the hole ahead; every cell, walls included, if there is none. */
  private readonly ways = new Int32Array(4 * CELLS).fill(-1);
  private readonly queue: number[] = [];
  private readonly parents = new ClearableArray(CELLS, NOWHERE);

  constructor(private readonly puzzle: Puzzle, private readonly random: Random) {
    for (const hole of puzzle.holes) {
      STEPS.forEach((step, direction) => {
        for (const cell of puzzle.ray(hole, -step)) {
          const exit = puzzle.move(cell, hole);
          this.exits[isAcross(step) ? columnLine(cell) : rowOf(cell)].push(exit);
          this.ways[4 * cell + direction] = exit.path;
        }
      });
    }
  }

  /**
   * A shortest route of at most `limit` moves from `start` to `goal`, or to any hole if that is `NOWHERE`, by
   * breadth-first search with random ties. Requires `limit ≥ 1`.
   */
  find(board: Board, start: number, goal: number, limit: number): Route | undefined {
    const { puzzle, queue, parents } = this;
    // The last move into a hole is tested for, not searched.
    if (goal === NOWHERE && this.drops(board, start) !== 0) return [puzzle.move(start, this.holeFrom(board, start))];
    const depth = goal === NOWHERE ? limit - 1 : limit;
    if (depth === 0) return undefined;
    const shuffle = this.random.bits() & 3;
    parents.clear();
    parents.set(start, NOWHERE);
    queue.length = 0;
    queue.push(start);
    for (let moves = 1, head = 0; moves <= depth && head < queue.length; moves++) {
      for (const end = queue.length; head < end; head++) {
        const cell = queue[head];
        this.searched++;
        for (let turn = 0; turn < 4; turn++) {
          const step = STEPS[turn ^ shuffle];
          if (board.isTaken(cell + step)) continue;
          const slid = board.slide(cell, step);
          // The step, then the slide.
          for (let kind = 0, next = cell + step; kind < 2; kind++, next = slid) {
            if (puzzle.isHole(next)) continue;
            if (next === goal) return this.trace(cell, next);
            if (goal === NOWHERE && this.drops(board, next) !== 0) {
              parents.set(next, cell);
              return this.trace(next, this.holeFrom(board, next));
            }
            if (moves === depth || parents.has(next)) continue;
            parents.set(next, cell);
            queue.push(next);
          }
        }
      }
    }
  }

  /** One bit for each of `STEPS` by which a slide from `cell` reaches a hole. */
  private drops({ masks }: Board, cell: number): number {
    const { ways } = this;
    const row = masks[rowOf(cell)];
    const column = masks[columnLine(cell)];
    return (row & ways[4 * cell] ? 0 : 1) | (row & ways[4 * cell + 1] ? 0 : 2) |
      (column & ways[4 * cell + 2] ? 0 : 4) | (column & ways[4 * cell + 3] ? 0 : 8);
  }

  /** One of the holes that a slide from `cell` reaches. */
  private holeFrom(board: Board, cell: number): number {
    const open = this.drops(board, cell);
    const first = this.random.bits() & 3;
    return board.slide(cell, STEPS[(first + trailingZeros((open | (open << 4)) >> first)) & 3]);
  }

  /** The route that the search took to `from`, and on to `to`. */
  private trace(from: number, to: number): Route {
    const route: Move[] = [];
    for (; from !== NOWHERE; [from, to] = [this.parents.get(from), from]) route.push(this.puzzle.move(from, to));
    return route.reverse();
  }
}
