import { type int, trailingZeros } from "../../../../host/numbers.ts";
import type { Plan } from "../plan.ts";
import { FIRST_MOVE, holds, OUTSET, type Timetable } from "./timetable.ts";

/** The history in which no move has happened. */
export const NO_MOVES: int = 0;

/** The histories of one search. A *history* is a set of a timetable's events, named by where it begins in `bits`. */
export class Histories {
  readonly bits: Int32Array;
  private readonly timetable: Timetable;
  private end: int = 0;
  private words: int = 0;

  /** Has room for four histories for each event. */
  constructor(timetable: Timetable) {
    this.timetable = timetable;
    this.bits = new Int32Array(4 * timetable.pasts.length);
    this.bits[NO_MOVES] = 1 << OUTSET;
  }

  /** Forgets all but `NO_MOVES`. Call it after each build of the timetable. */
  clear(): void {
    this.end = this.timetable.stride;
    this.words = (this.timetable.events >> 5) + 1;
  }

  /** `history` with all that it takes to open `gap`. */
  opening(history: int, gap: int): int {
    const { bits, end, words, timetable: { firstGaps, pasts, stride } } = this;
    if (gap >= firstGaps || holds(bits, history, gap)) return history;
    const past: int = gap * stride;
    for (let word = 0; word < words; word++) bits[end + word] = bits[history + word] | pasts[past + word];
    this.end += words;
    return end;
  }

  /** The history in which every move has happened. It lasts until the next is made. */
  whole(): int {
    const { bits, end, words } = this;
    for (let word = 0; word < words; word++) bits[end + word] = -1;
    bits[end + words - 1] = ~(-1 << (this.timetable.events & 31));
    bits[end] &= -1 << FIRST_MOVE;
    return end;
  }

  /** Appends to `plan` the moves that are in `after` but not in `before`. */
  addMoves(plan: Plan, before: int, after: int): void {
    if (before === after) return;
    const { bits, words, timetable: { moves: source } } = this;
    const moves = plan.moves;
    let length = plan.length;
    for (let word = 0; word < words; word++) {
      for (let fresh = bits[after + word] & ~bits[before + word]; fresh !== 0; fresh &= (fresh - 1) | 0) {
        moves[length++] = source[(word << 5) + trailingZeros(fresh)];
      }
    }
    plan.length = length;
  }
}
