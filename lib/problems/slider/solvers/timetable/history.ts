import { type int, trailingZeros } from "../../../../host/numbers.ts";
import { Boards } from "../boards.ts";
import type { Puzzle } from "../puzzle.ts";
import type { Legs } from "./legs.ts";

/**
 * The board at every moment of a timetable. There is one board for each 32 slots, which is wound to the slot asked for
 * by playing or unplaying the few legs between. Cells are toggled, so the order of changes never matters.
 */
export class History {
  readonly boards: Boards;
  /** By board: it shows the moment just before this slot. */
  private readonly times: Int32Array;

  constructor(puzzle: Puzzle, private readonly legs: Legs) {
    const count = legs.end >> 5;
    this.boards = new Boards(puzzle, count);
    this.times = Int32Array.from({ length: count }, (_, board) => board << 5);
  }

  /** The board just before `slot`. It holds until the next call. */
  boardAt(slot: int): int {
    const legs = this.legs;
    const board = slot >> 5;
    let between = legs.used[board] & ((-1 << (slot & 31)) ^ (-1 << (this.times[board] & 31)));
    this.times[board] = slot;
    for (; between !== 0; between &= between - 1) {
      const leg = (board << 5) | trailingZeros(between);
      this.boards.toggle(board, legs.from[leg]);
      this.boards.toggle(board, legs.to[leg]);
    }
    return board;
  }

  /** Toggles `cell` from just after slot `early` until just after slot `late`. O(slots between / 32). */
  toggle(cell: int, early: int, late: int): void {
    let first = early >> 5;
    let last = late >> 5;
    if (this.times[first] <= early) first++;
    if (late === this.legs.end || this.times[last] > late) last--;
    for (let board = first; board <= last; board++) this.boards.toggle(board, cell);
  }
}
