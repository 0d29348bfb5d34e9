import { trailingZeros } from "../../../../host/numbers.ts";
import { Board } from "../board.ts";
import { NOWHERE } from "../grid.ts";
import type { Puzzle } from "../puzzle.ts";
import type { Leg, Legs } from "./legs.ts";

/**
 * The board at every moment of a timetable. There is one board for each 32 slots, which is wound to the slot asked for
 * by playing or unplaying the few legs between. Cells are toggled, so the order of changes never matters.
 */
export class History {
  private readonly boards: Board[];
  /** By board: it shows the moment just before this slot. */
  private readonly times: number[];
  /** The board last asked for, and the cell that `seenBy` has emptied on it. */
  private latest = 0;
  private lifted = NOWHERE;

  constructor(puzzle: Puzzle, private readonly legs: Legs) {
    const start = Board.of(puzzle);
    this.times = Array.from({ length: (legs.end >> 5) + 1 }, (_, index) => index << 5);
    this.boards = this.times.map(() => start.clone());
  }

  /** The board just before `slot`. It holds until the next call. */
  boardAt(slot: number): Board {
    const { used, bySlot } = this.legs;
    const index = slot >> 5;
    const [board, time] = [this.boards[index], this.times[index]];
    this.boards[this.latest].toggle(this.lifted);
    [this.latest, this.lifted, this.times[index]] = [index, NOWHERE, slot];
    for (let bits = used.word(index) & ((-1 << slot) ^ (-1 << time)); bits !== 0; bits &= bits - 1) {
      const { from, to } = bySlot[32 * index + trailingZeros(bits)]!;
      board.toggle(from);
      board.toggle(to);
    }
    return board;
  }

  /** The board as `leg` would find it in `slot`, where its own block is neither an obstacle nor a stopper. */
  seenBy(leg: Leg, slot: number): Board {
    const board = this.boardAt(slot);
    this.lifted = slot <= leg.slot ? leg.from : leg.to;
    board.toggle(this.lifted);
    return board;
  }

  /** Toggles `cell` from just after slot `early` until just after slot `late`. O(slots between / 32). */
  toggle(cell: number, early: number, late: number): void {
    const first = (early >> 5) + (this.times[early >> 5] > early ? 0 : 1);
    const last = (late >> 5) - (this.times[late >> 5] > late ? 1 : 0);
    for (let index = first; index <= last; index++) this.boards[index].toggle(cell);
  }
}
