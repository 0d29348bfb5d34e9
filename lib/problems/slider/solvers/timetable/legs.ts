import { type int, trailingZeros } from "../../../../host/numbers.ts";
import { CELLS, NOWHERE } from "../grid.ts";
import type { Puzzle } from "../puzzle.ts";
import { MAX_MOVES, type Route } from "./route.ts";

/** No slot. As a time it is before all others. */
export const NONE: int = -1;

const ROUTE_CELLS: int = MAX_MOVES + 1;

/**
 * The legs of a timetable. A leg is a route that one block travels without a break: a *drop* ends in a hole, and a
 * *park* on the board. Legs are played in the order of their slots. Most slots are free, so that a leg can be put
 * between two others without renumbering, and a leg is known by its slot.
 */
export class Legs {
  /** The number of slots, a multiple of 32. As a time it is after all others. */
  readonly end: int;
  /** One bit for each slot that holds a leg. */
  readonly used: Int32Array;
  readonly block: Int32Array;
  readonly moves: Int32Array;
  /** Where the block is before the leg. If an earlier leg has changed, the route may no longer start there. */
  readonly from: Int32Array;
  /** Where the block is after the leg; `NOWHERE` after a drop. */
  readonly to: Int32Array;
  /** The same block's next leg, or `end`. */
  readonly next: Int32Array;
  /** By block: its first leg, or `end`. */
  readonly first: Int32Array;

  private readonly cells: Int32Array;
  /** By cell, the head of a list of the parks that end there; by slot, the link to the next. */
  private readonly firstPark = new Int32Array(CELLS).fill(NONE);
  private readonly nextPark: Int32Array;

  constructor(private readonly puzzle: Puzzle, slots: int) {
    this.end = slots;
    this.used = new Int32Array(slots >> 5);
    this.block = new Int32Array(slots);
    this.moves = new Int32Array(slots);
    this.from = new Int32Array(slots);
    this.to = new Int32Array(slots);
    this.next = new Int32Array(slots);
    this.nextPark = new Int32Array(slots);
    this.cells = new Int32Array(slots * ROUTE_CELLS);
    this.first = new Int32Array(CELLS).fill(slots);
  }

  has(slot: int): boolean {
    return ((this.used[slot >> 5] >> (slot & 31)) & 1) !== 0;
  }

  /** Where move `index` of a leg ends; for 0, where its route starts. */
  cell(leg: int, index: int): int {
    return this.cells[leg * ROUTE_CELLS + index];
  }

  copyRoute(leg: int, route: Route): void {
    const moves = route.moves = this.moves[leg];
    for (let i = 0; i <= moves; i++) route.cells[i] = this.cell(leg, i);
  }

  /** What a leg scores for each point of Z. */
  worth(leg: int): int {
    return this.to[leg] === NOWHERE ? this.puzzle.worth(this.block[leg]) : 0;
  }

  /** Fills a free slot. The caller sets `from`, and links the leg to the block's others. */
  add(slot: int, block: int, route: Route): void {
    const end = route.end();
    const moves = this.moves[slot] = route.moves;
    for (let i = 0; i <= moves; i++) this.cells[slot * ROUTE_CELLS + i] = route.cells[i];
    this.used[slot >> 5] ^= 1 << (slot & 31);
    this.block[slot] = block;
    if (this.puzzle.isHole(end)) {
      this.to[slot] = NOWHERE;
    } else {
      this.to[slot] = end;
      this.nextPark[slot] = this.firstPark[end];
      this.firstPark[end] = slot;
    }
  }

  remove(leg: int): void {
    this.used[leg >> 5] ^= 1 << (leg & 31);
    const cell = this.to[leg];
    if (cell === NOWHERE) return;
    let park = this.firstPark[cell];
    if (park === leg) {
      this.firstPark[cell] = this.nextPark[leg];
    } else {
      while (this.nextPark[park] !== leg) park = this.nextPark[park];
      this.nextPark[park] = this.nextPark[leg];
    }
  }

  /** The last leg of `block` before `time`, or `NONE`. */
  before(block: int, time: int): int {
    let last = NONE;
    for (let leg = this.first[block]; leg < time; leg = this.next[leg]) last = leg;
    return last;
  }

  /** The leg of `block` that follows `leg`, which may be `NONE`; `end` if there is none. */
  after(block: int, leg: int): int {
    return leg === NONE ? this.first[block] : this.next[leg];
  }

  /** The first leg of `block` from `time` on, or `end`. */
  upcoming(block: int, time: int): int {
    return this.after(block, this.before(block, time));
  }

  /** Where `block` is after `leg`, which may be `NONE`. */
  placeAfter(block: int, leg: int): int {
    return leg === NONE ? block : this.to[leg];
  }

  /** Whether `leg` may move to `slot` without passing another leg of its block. */
  canMove(leg: int, slot: int): boolean {
    return slot < this.next[leg] && slot > this.before(this.block[leg], leg);
  }

  /** A block other than `except` that is in `cell` just before `time`, or `NOWHERE`. */
  occupant(cell: int, time: int, except: int): int {
    if (this.puzzle.colour[cell] > 0 && this.first[cell] >= time && cell !== except) return cell;
    for (let park = this.firstPark[cell]; park !== NONE; park = this.nextPark[park]) {
      if (park < time && this.next[park] >= time && this.block[park] !== except) return this.block[park];
    }
    return NOWHERE;
  }

  /** The last leg before `time` that leaves `cell`, or `NONE`. */
  lastDeparture(cell: int, time: int): int {
    let last = this.first[cell] < time ? this.first[cell] : NONE;
    for (let park = this.firstPark[cell]; park !== NONE; park = this.nextPark[park]) {
      if (this.next[park] < time && this.next[park] > last) last = this.next[park];
    }
    return last;
  }

  /** The first leg after `time` that parks in `cell`, or `end`. */
  nextArrival(cell: int, time: int): int {
    let first = this.end;
    for (let park = this.firstPark[cell]; park !== NONE; park = this.nextPark[park]) {
      if (park > time && park < first) first = park;
    }
    return first;
  }

  /** One of the legs among the 32 slots around `time`, by preference the next; `NONE` if they are all free. */
  near(time: int): int {
    const used = this.used[time >> 5];
    const later = used & (-1 << (time & 31));
    return used === 0 ? NONE : (time & ~31) + trailingZeros(later === 0 ? used : later);
  }

  /** The first free slot after `time`, or `end`. */
  freeAfter(time: int): int {
    for (let slot = time + 1; slot < this.end; slot = (slot | 31) + 1) {
      const free = ~this.used[slot >> 5] & (-1 << (slot & 31));
      if (free !== 0) return (slot & ~31) + trailingZeros(free);
    }
    return this.end;
  }

  /** The last free slot before `time`, or `NONE`. Requires `time ≤ end`. */
  freeBefore(time: int): int {
    for (let slot = time - 1; slot >= 0; slot = (slot & ~31) - 1) {
      const free = ~this.used[slot >> 5] & ~(-2 << (slot & 31));
      if (free !== 0) return (slot | 31) - Math.clz32(free);
    }
    return NONE;
  }
}
