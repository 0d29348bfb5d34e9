import type { int } from "../../../../host/numbers.ts";
import type { Move, Plan } from "../plan.ts";
import type { Puzzle } from "../puzzle.ts";
import { EventSets } from "./event_sets.ts";

/** The event that never happens. It closes the last gap of a cell, and follows it in `nextGap`. */
export const NEVER = 0;
/** The event that is in every past. It closes the first gap of a cell on which a cube starts. */
export const OUTSET = 1;
/** The moves are the events from this one on, in the order of the plan. */
export const FIRST_MOVE = 2;
/** The set that has only `OUTSET`. */
export const NO_MOVES = 0;

/**
 * What a plan leaves free for one more cube, whatever order its moves are played in.
 *
 * A move must follow only two others: its cube's previous move, and the move that emptied the cell it enters. All that
 * must come before it in this way is its *past*. A *gap* is a spell in which a cell is empty. It has the number of the
 * move that opens it; the first gap of a cell, which no move opens, is `firstGaps + cell`.
 */
export class Timetable {
  readonly firstGaps: int;
  /** `finalGaps + cube` is the gap that evicting the cube opens on its target. */
  readonly finalGaps: number;
  plan: Plan = [];
  /** Has the pasts, then `everything`, then room for four of the router's sets for each event. */
  readonly sets: EventSets;
  /** By gap: the set of the event that opens it and its past. */
  readonly pasts: Int32Array;
  /** The set of all moves of the cubes that are not lifted. */
  readonly everything: number;
  /** By gap: the event that ends it, and the following gap of its cell. */
  readonly closer: Int16Array;
  readonly nextGap: Int16Array;
  /** While building: the latest gap of each cell, which begins as its first, and the latest move of each cube. */
  private readonly firstGap: Int16Array;
  private readonly latestGap: Int16Array;
  private readonly latestMove: Int16Array;

  /** For plans of up to `capacity` moves. Takes about `0.6 × capacity²` bytes. */
  constructor(private puzzle: Puzzle, readonly capacity: number) {
    const cells = puzzle.board.length;
    this.firstGaps = FIRST_MOVE + capacity;
    this.finalGaps = this.firstGaps + cells;
    this.sets = new EventSets(5 * this.firstGaps, this.firstGaps);
    this.sets.add(NO_MOVES, OUTSET);
    this.everything = this.firstGaps * this.sets.stride;
    this.pasts = new Int32Array(this.finalGaps).map((_, gap) =>
      gap < this.firstGaps ? gap * this.sets.stride : NO_MOVES
    );
    this.closer = new Int16Array(this.finalGaps + puzzle.cubes);
    this.nextGap = this.closer.slice();
    this.firstGap = new Int16Array(cells).map((_, cell) => this.firstGaps + cell);
    this.latestGap = this.firstGap.slice();
    this.latestMove = new Int16Array(puzzle.cubes);
  }

  /** Describes `plan` as if the cubes marked in `lifted` did not exist. O(cells + moves² / 64). */
  build(puzzle: Puzzle, plan: Plan, lifted: Uint8Array): void {
    const { firstGaps, sets, pasts, everything, closer, nextGap, latestGap, latestMove } = this;
    [this.puzzle, this.plan] = [puzzle, plan];
    for (const table of [closer, nextGap, latestMove]) table.fill(0);
    sets.unite(everything, NO_MOVES, NO_MOVES, FIRST_MOVE + plan.length);
    latestGap.set(this.firstGap);
    for (let cube = 0; cube < puzzle.cubes; cube++) if (!lifted[cube]) closer[firstGaps + puzzle.starts[cube]] = OUTSET;
    for (let turn = 0; turn < plan.length; turn++) {
      const { cube, from, to } = plan[turn];
      if (lifted[cube]) continue;
      const event = FIRST_MOVE + turn;
      sets.unite(pasts[event], pasts[latestMove[cube]], pasts[latestGap[to]], event);
      sets.add(pasts[event], event);
      sets.add(everything, event);
      closer[latestGap[to]] = nextGap[latestGap[from]] = event;
      latestGap[from] = latestMove[cube] = event;
    }
  }

  moveOf(event: number): Move {
    return this.plan[event - FIRST_MOVE];
  }

  /** The cube that ends `gap`. Requires that one does. */
  closingCube(gap: number): number {
    const event = this.closer[gap];
    return event === OUTSET ? this.puzzle.board[gap - this.firstGaps] : this.moveOf(event).cube;
  }
}
