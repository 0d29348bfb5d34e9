import { div, type int } from "../../../../host/numbers.ts";
import type { Game } from "../_game.ts";
import { CELLS, NOWHERE } from "../_grid.ts";
import type { Puzzle } from "../_puzzle.ts";
import { History } from "./history.ts";
import { Ledger } from "./ledger.ts";
import { Legs, NONE } from "./legs.ts";
import { Reliance } from "./reliance.ts";
import { MAX_MOVES, Route } from "./route.ts";

/** A change that puts this many legs in doubt at once is given up: it is seldom repaired at a profit. */
const MAX_SUSPECTS = 20;
/** The most edits that can be undone, and the most that one change makes. */
const JOURNAL_LENGTH = 256;
const MAX_EDITS_PER_CHANGE = 48;
/** With fewer, a leg often finds no free slot beside the one it should follow. */
const SLOTS_PER_BLOCK = 3;

/** One edit, as needed to undo it. */
export class Edit {
  block: int = 0;
  old: int = NONE;
  slot: int = NONE;
  readonly oldRoute: Route = new Route();
}

/**
 * A whole game as legs in time, open to edits anywhere. An edit keeps the score and the boards up to date, and lists as
 * suspects the legs that it may have made impossible. The timetable is a legal game whenever no suspect is left.
 */
export class Timetable {
  readonly puzzle: Puzzle;
  readonly legs: Legs;
  readonly history: History;
  readonly reliance: Reliance;
  readonly ledger: Ledger;
  /** The edits since the last commit: the first `edits` entries. */
  readonly journal: Edit[] = [];
  edits: int = 0;

  private readonly suspects: Int32Array = new Int32Array(MAX_SUSPECTS);
  private suspectCount: int = 0;
  private editsAtBegin: int = 0;
  private scoreAtBegin: int = 0;
  private scoreAtCommit: int = 0;
  /** While loading, by cell: the block that is there. */
  private readonly blockIn: Int32Array = new Int32Array(CELLS);

  constructor(puzzle: Puzzle) {
    // A game that is loaded needs a slot for each leg, and has at most one leg per turn.
    const slots = (Math.max(puzzle.blocks.length * SLOTS_PER_BLOCK, puzzle.turns + 2) + 31) & ~31;
    const legs = new Legs(puzzle, slots);
    this.puzzle = puzzle;
    this.legs = legs;
    this.history = new History(puzzle, legs);
    this.reliance = new Reliance(puzzle, legs);
    this.ledger = new Ledger(puzzle.turns, slots);
    for (let i = 0; i < JOURNAL_LENGTH; i++) this.journal.push(new Edit());
  }

  /** Starts a change: a few edits that are kept or undone together. Requires `hasRoom()`. */
  begin(): void {
    this.suspectCount = 0;
    this.editsAtBegin = this.edits;
    this.scoreAtBegin = this.ledger.score;
  }

  /** Makes the changes so far final, which empties the journal. */
  commit(): void {
    this.edits = 0;
    this.scoreAtCommit = this.ledger.score;
  }

  /** Whether the journal can take another change. */
  hasRoom(): boolean {
    return this.edits + MAX_EDITS_PER_CHANGE <= JOURNAL_LENGTH;
  }

  editsSinceBegin(): int {
    return this.edits - this.editsAtBegin;
  }

  /**
   * Takes the leg in `old` from `block` and gives it `route` in `slot`. Either slot may be `NONE`. Requires that `slot`
   * is free or is `old`, that it keeps the order of the block's legs, and that no leg of the block follows a drop.
   * If the block now ends up elsewhere, the caller must give its next leg a route from there.
   */
  edit(block: int, old: int, slot: int, route: Route): void {
    const edit = this.journal[this.edits++];
    edit.block = block;
    edit.old = old;
    edit.slot = slot;
    if (old !== NONE) this.legs.copyRoute(old, edit.oldRoute);
    this.replace(block, old, slot, route, true);
  }

  /** Takes back all edits since `begin`. */
  undo(): void {
    while (this.edits > this.editsAtBegin) {
      const edit = this.journal[--this.edits];
      this.replace(edit.block, edit.slot, edit.old, edit.oldRoute, false);
    }
    this.ledger.score = this.scoreAtBegin;
  }

  /** Takes back all changes since the last commit. */
  undoAll(): void {
    this.editsAtBegin = 0;
    this.scoreAtBegin = this.scoreAtCommit;
    this.undo();
  }

  /** Whether this change has edited `block`. */
  hasEdited(block: int): boolean {
    for (let i = this.editsAtBegin; i < this.edits; i++) if (this.journal[i].block === block) return true;
    return false;
  }

  suspect(leg: int): void {
    if (this.suspectCount < MAX_SUSPECTS) this.suspects[this.suspectCount++] = leg;
  }

  /** Whether suspects may have been lost for lack of room, so that the change must be undone. */
  isSwamped(): boolean {
    return this.suspectCount === MAX_SUSPECTS;
  }

  /** Takes a suspect off the list; `NONE` if there is none. Its slot may have been freed since. */
  nextSuspect(): int {
    return this.suspectCount === 0 ? NONE : this.suspects[--this.suspectCount];
  }

  /** Writes the timetable into `game`. */
  save(game: Game): void {
    const legs = this.legs;
    game.restart();
    for (let leg = 0; leg < legs.end; leg++) {
      if (!legs.has(leg)) continue;
      for (let i = 0; i < legs.moves[leg]; i++) game.play(legs.cell(leg, i), legs.cell(leg, i + 1));
    }
  }

  /** Replaces the timetable by `game`, spread evenly over the slots. A block's moves in a row become one leg. */
  load(game: Game): void {
    const legs = this.legs;
    const route = this.journal[0].oldRoute;
    for (let leg = legs.end - 1; leg >= 0; leg--) {
      if (legs.has(leg)) this.replace(legs.block[leg], leg, NONE, route, false);
    }
    this.ledger.score = 0;
    for (let cell = 0; cell < CELLS; cell++) this.blockIn[cell] = cell;
    for (let turn = 0; turn < game.turns;) {
      const slot = div((turn + 1) * legs.end, game.turns + 2);
      const block = this.blockIn[game.from[turn]];
      route.start(game.from[turn]);
      while (turn < game.turns && route.moves < MAX_MOVES && game.from[turn] === route.end()) {
        route.add(game.to[turn++]);
      }
      this.blockIn[route.end()] = block;
      this.replace(block, NONE, slot, route, true);
    }
    this.commit();
  }

  /** The work of an edit. Without `forward` it leaves the score and the suspects alone. */
  private replace(block: int, old: int, slot: int, route: Route, forward: boolean): void {
    const legs = this.legs;
    const previous = legs.before(block, old === NONE ? slot : old);
    const next = legs.after(block, old === NONE ? previous : old);
    const from = legs.placeAfter(block, previous);
    // A missing leg counts as one that goes nowhere at the time of the next.
    const oldTime = old === NONE ? next : old;
    const newTime = slot === NONE ? next : slot;
    const oldTo = old === NONE ? from : legs.to[old];
    const newTo = slot === NONE ? from : this.puzzle.isHole(route.end()) ? NOWHERE : route.end();

    if (old !== NONE) this.removeLeg(old, forward);
    const early = Math.min(oldTime, newTime);
    const late = Math.max(oldTime, newTime);
    this.toggle(from, early, late, forward);
    if (oldTo === newTo) {
      this.toggle(newTo, early, late, forward);
    } else {
      this.toggle(oldTo, oldTime, next, forward);
      this.toggle(newTo, newTime, next, forward);
      if (next < legs.end) legs.from[next] = newTo;
    }
    if (slot !== NONE) {
      this.addLeg(slot, block, route, forward);
      legs.from[slot] = from;
      legs.next[slot] = next;
    }
    if (previous === NONE) legs.first[block] = newTime;
    else legs.next[previous] = newTime;
  }

  private toggle(cell: int, early: int, late: int, forward: boolean): void {
    if (cell === NOWHERE || early === late) return;
    this.history.toggle(cell, early, late);
    if (forward) this.suspectCount = this.reliance.collect(cell, early, late, this.suspects, this.suspectCount);
  }

  private addLeg(slot: int, block: int, route: Route, forward: boolean): void {
    this.legs.add(slot, block, route);
    this.reliance.add(slot);
    if (forward) this.ledger.add(slot, this.legs.worth(slot), route.moves);
    else this.ledger.count(slot, this.legs.worth(slot), route.moves);
  }

  private removeLeg(leg: int, forward: boolean): void {
    const legs = this.legs;
    if (forward) this.ledger.remove(leg, legs.worth(leg), legs.moves[leg]);
    else this.ledger.count(leg, 0 - legs.worth(leg), 0 - legs.moves[leg]);
    this.reliance.remove(leg);
    legs.remove(leg);
  }
}
