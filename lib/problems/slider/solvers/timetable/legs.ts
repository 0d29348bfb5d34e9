import type { int } from "../../../../host/numbers.ts";
import { CELLS, NOWHERE } from "../grid.ts";
import type { Move, Puzzle } from "../puzzle.ts";
import { SlotSet } from "./slot_set.ts";

/** No slot. As a time it is before all others. */
export const NONE = -1;
/** The most moves in one leg. */
export const MAX_MOVES = 15;

/** Moves of one block in a row. */
export type Route = readonly Move[];
export const NO_ROUTE: Route = [];

/** A block, and the chain of its legs. */
export class Block {
  /** The head of the chain: a leg that brings the block to its cell before the game begins. */
  readonly origin: Leg;
  /** The number of the last change that edited it. */
  change = 0;

  constructor(cell: number, readonly worth: number) {
    this.origin = new Leg(this, NONE, cell, undefined);
  }

  /** Its last leg before `time`. */
  before(time: number): Leg {
    let leg = this.origin;
    while (leg.next && leg.next.slot < time) leg = leg.next;
    return leg;
  }

  /** A leg for `slot`, which joins the timetable when it is given a route. */
  newLeg(slot: number): Leg {
    const { to, next } = this.before(slot);
    return new Leg(this, slot, to, next);
  }
}

/** A route that a block travels without a break: a *drop* ends in a hole, and a *park* on the board. */
export class Leg {
  route = NO_ROUTE;
  /** Where the block is after the leg; `NOWHERE` after a drop. */
  to: int;
  /** What the leg scores for each point of Z. */
  worth = 0;

  /** `from` is where the block is before the leg. If an earlier leg has changed, the route may no longer start there. */
  constructor(readonly block: Block, public slot: int, public from: int, public next: Leg | undefined) {
    this.to = from;
  }

  get moves(): number {
    return this.route.length;
  }

  /** Whether it may move to `slot` without passing another leg of its block. */
  canMoveTo(slot: number): boolean {
    return slot > this.block.before(this.slot).slot && (!this.next || slot < this.next.slot);
  }
}

/**
 * The legs of a timetable, by time and by cell. They are played in the order of their slots. Most slots are free, so
 * that a leg can be put between two others without renumbering.
 */
export class Legs {
  readonly blocks: Block[];
  readonly bySlot: (Leg | undefined)[];
  readonly used: SlotSet;
  /** By cell: the legs that end there. */
  private readonly arrivals = Array.from({ length: CELLS }, (): Leg[] => []);

  /** `end` is the number of slots. As a time it is after all others. */
  constructor(puzzle: Puzzle, readonly end: number) {
    this.blocks = puzzle.blocks.map((cell) => new Block(cell, puzzle.worth(cell)));
    this.bySlot = Array.from({ length: end }, () => undefined);
    this.used = new SlotSet(end);
    for (const { origin } of this.blocks) this.arrivals[origin.to].push(origin);
  }

  add(leg: Leg): void {
    this.bySlot[leg.slot] = leg;
    this.used.add(leg.slot);
    if (leg.to !== NOWHERE) this.arrivals[leg.to].push(leg);
  }

  remove(leg: Leg): void {
    this.bySlot[leg.slot] = undefined;
    this.used.delete(leg.slot);
    const arrivals = this.arrivals[leg.to];
    if (leg.to !== NOWHERE) arrivals.splice(arrivals.indexOf(leg), 1);
  }

  /** The leg that has brought a block, other than `except`, to be in `cell` just before `time`. */
  occupant(cell: number, time: number, except?: Block): Leg | undefined {
    return this.arrivals[cell].find(({ slot, next, block }) =>
      slot < time && !(next && next.slot < time) && block !== except
    );
  }

  /** The last leg before `time` that leaves `cell`. */
  lastDeparture(cell: number, time: number): Leg | undefined {
    let last: Leg | undefined;
    for (const { next } of this.arrivals[cell]) {
      if (next && next.slot < time && (!last || next.slot > last.slot)) last = next;
    }
    return last;
  }

  /** The first leg after `time` that parks in `cell`. */
  nextArrival(cell: number, time: number): Leg | undefined {
    let first: Leg | undefined;
    for (const leg of this.arrivals[cell]) if (leg.slot > time && (!first || leg.slot < first.slot)) first = leg;
    return first;
  }

  /** The first leg from `time` on, if it is not far. */
  near(time: number): Leg | undefined {
    for (let slot = time; slot < Math.min(this.end, time + 32); slot++) if (this.bySlot[slot]) return this.bySlot[slot];
  }

  /** The first free slot after `time`, or `NONE`. */
  freeAfter(time: number): number {
    for (let slot = time + 1; slot < this.end; slot++) if (!this.bySlot[slot]) return slot;
    return NONE;
  }

  /** The last free slot before `time`, or `NONE`. Requires `time ≤ end`. */
  freeBefore(time: number): number {
    for (let slot = time - 1; slot >= 0; slot--) if (!this.bySlot[slot]) return slot;
    return NONE;
  }
}
