import { type int, trailingZeros } from "../../../../host/numbers.ts";
import type { Random } from "../../../../kit/random.ts";
import type { Boards } from "../boards.ts";
import { CELLS, NOWHERE, stepOf } from "../grid.ts";
import type { Puzzle } from "../puzzle.ts";
import type { Route } from "./route.ts";

/** Shortest routes for one block, by breadth-first search with random ties. */
export class Router {
  /** The cells searched from, as a measure of work; the caller resets it. */
  searched: int = 0;
  private readonly queue = new Int32Array(CELLS);
  private readonly parents = new Int32Array(CELLS);
  /** By cell: the number of the last search that reached it. */
  private readonly visits = new Int32Array(CELLS);
  private visit: int = 0;

  constructor(private readonly puzzle: Puzzle, private readonly boards: Boards, private readonly random: Random) {}

  /**
   * Writes into `route` a way of at most `limit` moves from `start` to `goal`, or to any hole if that is `NOWHERE`.
   * Returns false if there is none. Requires `limit ≥ 1`, and a board from which the block has been lifted.
   */
  find(board: int, start: int, goal: int, limit: int, route: Route): boolean {
    const boards = this.boards;
    if (goal === NOWHERE && boards.drops(board, start) !== 0) return this.trace(board, start, 0, goal, route);
    // The last move into a hole is tested for, not searched.
    const depth = goal === NOWHERE ? limit - 1 : limit;
    const shuffle = this.random.bits() & 3;
    const visit = this.visit = (this.visit + 1) | 0;
    this.visits[start] = visit;
    this.queue[0] = start;
    let head: int = 0;
    let tail: int = 1;
    for (let moves = 1; moves <= depth && head < tail; moves++) {
      for (const end = tail; head < end; head++) {
        const cell = this.queue[head];
        this.searched++;
        for (let turn = 0; turn < 4; turn++) {
          const direction = turn ^ shuffle;
          let next = cell + stepOf(direction);
          if (boards.isTaken(board, next)) continue;
          const slid = boards.slide(board, cell, direction);
          for (let kind = 0; kind < 2; kind++) {
            if (this.visits[next] !== visit && !this.puzzle.isHole(next)) {
              this.visits[next] = visit;
              this.parents[next] = cell;
              this.queue[tail++] = next;
              const arrived = goal === NOWHERE ? boards.drops(board, next) !== 0 : next === goal;
              if (arrived) return this.trace(board, next, moves, goal, route);
            }
            next = slid;
          }
        }
      }
    }
    return false;
  }

  private trace(board: int, end: int, moves: int, goal: int, route: Route): boolean {
    route.moves = moves;
    let cell = end;
    for (let i = moves; i >= 0; i--) {
      route.cells[i] = cell;
      cell = this.parents[cell];
    }
    if (goal === NOWHERE) {
      const drops = this.boards.drops(board, end);
      const first = this.random.bits() & 3;
      const direction = (first + trailingZeros((drops | (drops << 4)) >> first)) & 3;
      route.add(this.puzzle.holeAhead[end * 4 + direction]);
    }
    return true;
  }
}
