import type { int } from "../../../../host/numbers.ts";
import { destinationOf, moverOf, originOf, type Plan } from "../plan.ts";
import type { Puzzle } from "../puzzle.ts";

/** The event that never happens. It closes the last gap of a cell, and follows it in `nextGap`. */
export const NEVER: int = 0;
/** The event that is in every past. It closes the first gap of a cell on which a cube starts. */
export const OUTSET: int = 1;
/** The moves are the events from this one on, in the order of the plan. */
export const FIRST_MOVE: int = 2;

/** Whether the bit set that begins at `offset` in `sets` has `event`. */
export function holds(sets: Int32Array, offset: int, event: int): boolean {
  return ((sets[offset + (event >> 5)] >> (event & 31)) & 1) !== 0;
}

/**
 * What a plan leaves free for one more cube, whatever order its moves are played in.
 *
 * A move must follow only two others: its cube's previous move, and the move that emptied the cell it enters. All that
 * must come before it in this way is its *past*, kept as a bit set. A *gap* is a spell in which a cell is empty. It has
 * the number of the move that opens it; the first gap of a cell, which no move opens, is `firstGaps + cell`.
 */
export class Timetable {
  readonly firstGaps: int;
  /** `finalGaps + cube` is the gap that evicting the cube opens on its target. */
  readonly finalGaps: int;
  /** The words from one bit set to the next in `pasts`. */
  readonly stride: int;
  /** By event. */
  readonly moves: Int32Array;
  /** By event: the event itself and all that must come before it. Words beyond the event's own are never written. */
  readonly pasts: Int32Array;
  /** By gap: the event that ends it. */
  readonly closer: Int32Array;
  /** By gap: the following gap of its cell. */
  readonly nextGap: Int32Array;
  /** One more than the last event. */
  events: int = FIRST_MOVE;
  /** By cell, while building. */
  private readonly latestGap: Int32Array;
  /** By cube, while building. */
  private readonly latestMove: Int32Array;
  /** By cell on which a cube starts: that cube. */
  private readonly starters: Int32Array;
  /** By cell: its first gap. */
  private readonly firstGap: Int32Array;

  /** For plans of up to `capacity` moves. Takes `capacity² / 8` bytes. */
  constructor(puzzle: Puzzle, capacity: int) {
    const events = FIRST_MOVE + capacity;
    const stride = (events >> 5) + 1;
    this.firstGaps = events;
    this.finalGaps = events + puzzle.cells;
    this.stride = stride;
    this.moves = new Int32Array(events);
    this.pasts = new Int32Array(events * stride);
    this.closer = new Int32Array(this.finalGaps + puzzle.cubes);
    this.nextGap = new Int32Array(this.finalGaps + puzzle.cubes);
    this.latestGap = new Int32Array(puzzle.cells);
    this.starters = new Int32Array(puzzle.cells);
    this.latestMove = new Int32Array(puzzle.cubes);
    this.firstGap = this.latestGap.map((_, cell) => events + cell);
    this.pasts[NEVER] = 1 << OUTSET;
  }

  /** Describes `plan` as if the cubes marked in `lifted` did not exist. O(cells + moves² / 64). */
  build(puzzle: Puzzle, plan: Plan, lifted: Uint8Array): void {
    this.closer.fill(NEVER);
    this.nextGap.fill(NEVER);
    this.latestGap.set(this.firstGap);
    for (let cube = 0; cube < puzzle.cubes; cube++) {
      this.latestMove[cube] = NEVER;
      this.starters[puzzle.starts[cube]] = cube;
      if (lifted[cube] === 0) this.closer[this.firstGaps + puzzle.starts[cube]] = OUTSET;
    }
    this.record(plan, lifted);
  }

  /** The cube that ends `gap`. Requires that one does. */
  closingCube(gap: int): int {
    const event = this.closer[gap];
    return event === OUTSET ? this.starters[gap - this.firstGaps] : moverOf(this.moves[event]);
  }

  private record({ moves: source, length }: Plan, lifted: Uint8Array): void {
    const { firstGaps, stride, moves, pasts, closer, nextGap, latestGap, latestMove } = this;
    let event: int = FIRST_MOVE;
    for (let i = 0; i < length; i++) {
      const move = source[i];
      const cube = moverOf(move);
      if (lifted[cube] !== 0) continue;
      const origin = originOf(move);
      const entered = latestGap[destinationOf(move)];
      moves[event] = move;
      closer[entered] = event;
      nextGap[latestGap[origin]] = event;
      latestGap[origin] = event;

      // The mask turns a first gap into row 0, the empty past, without a branch that would be hard to predict.
      const emptied: int = (entered & ((entered - firstGaps) >> 31)) * stride;
      const previous: int = latestMove[cube] * stride;
      const own: int = event * stride;
      const top = event >> 5;
      for (let word = 0; word < top; word++) pasts[own + word] = pasts[previous + word] | pasts[emptied + word];
      pasts[own + top] = pasts[previous + top] | pasts[emptied + top] | (1 << (event & 31));
      latestMove[cube] = event++;
    }
    this.events = event;
  }
}
