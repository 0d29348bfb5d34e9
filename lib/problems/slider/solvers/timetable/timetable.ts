import { div, type int } from "../../../../host/numbers.ts";
import { Game } from "../game.ts";
import { NOWHERE } from "../grid.ts";
import type { Puzzle } from "../puzzle.ts";
import { Dependencies } from "./dependencies.ts";
import { History } from "./history.ts";
import { Legs, NONE } from "./legs.ts";
import { MAX_MOVES, Route } from "./route.ts";
import { ScoreTree } from "./score_tree.ts";

/** A change that puts this many legs in doubt at once is given up: it is seldom repaired at a profit. */
const MAX_SUSPECTS = 20;
/** The most edits that can be undone, and the most that one change makes. */
const JOURNAL_LENGTH = 256;
const MAX_EDITS_PER_CHANGE = 48;
/** With fewer, a leg often finds no free slot beside the one it should follow. */
const SLOTS_PER_BLOCK = 3;

/** One edit, as needed to undo it. */
interface Edit {
  block: int;
  old: int;
  slot: int;
  readonly oldRoute: Route;
}

function blankEdit(): Edit {
  return { block: NOWHERE, old: NONE, slot: NONE, oldRoute: new Route() };
}

/**
 * A whole game as legs in time, open to edits anywhere. An edit keeps the score and the boards up to date, and lists as
 * suspects the legs that it may have made impossible. The timetable is a legal game whenever no suspect is left.
 */
export class Timetable {
  readonly legs: Legs;
  readonly history: History;
  readonly dependencies: Dependencies;
  readonly scores: ScoreTree;
  /** The edits since the last commit: the first `edits` entries. They are reused, so that an edit allocates nothing. */
  readonly journal: Edit[] = Array.from({ length: JOURNAL_LENGTH }, blankEdit);
  edits: int = 0;

  private readonly suspects = new Int32Array(MAX_SUSPECTS);
  private suspectCount: int = 0;
  private editsAtBegin: int = 0;
  private scoreAtBegin: int = 0;
  private scoreAtCommit: int = 0;

  constructor(readonly puzzle: Puzzle) {
    // A game that is loaded needs a slot for each leg, and has at most one leg per turn.
    const slots = (Math.max(puzzle.blocks.length * SLOTS_PER_BLOCK, puzzle.turns + 2) + 31) & ~31;
    this.legs = new Legs(puzzle, slots);
    this.history = new History(puzzle, this.legs);
    this.dependencies = new Dependencies(puzzle, this.legs);
    this.scores = new ScoreTree(puzzle.turns, slots);
  }

  get score(): int {
    return this.scores.score;
  }

  /** Starts a change: a few edits that are kept or undone together. Requires `hasRoom()`. */
  begin(): void {
    this.suspectCount = 0;
    this.editsAtBegin = this.edits;
    this.scoreAtBegin = this.score;
  }

  /** Makes the changes so far final, which empties the journal. */
  commit(): void {
    this.edits = 0;
    this.scoreAtCommit = this.score;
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
    this.scores.score = this.scoreAtBegin;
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
  hasTooManySuspects(): boolean {
    return this.suspectCount === MAX_SUSPECTS;
  }

  /** Takes a suspect off the list; `NONE` if there is none. Its slot may have been freed since. */
  nextSuspect(): int {
    return this.suspectCount === 0 ? NONE : this.suspects[--this.suspectCount];
  }

  /** The game that plays the legs in order. */
  toGame(): Game {
    const { legs } = this;
    const game = new Game(this.puzzle);
    for (let leg = 0; leg < legs.end; leg++) {
      if (!legs.has(leg)) continue;
      for (let i = 0; i < legs.moves[leg]; i++) game.play(legs.cell(leg, i), legs.cell(leg, i + 1));
    }
    return game;
  }

  /** Replaces the timetable by a game, spread evenly over the slots. A block's moves in a row become one leg. */
  load({ moves }: Game): void {
    const { legs } = this;
    const route = new Route();
    for (let leg = legs.end - 1; leg >= 0; leg--) {
      if (legs.has(leg)) this.replace(legs.block[leg], leg, NONE, route, false);
    }
    this.scores.score = 0;
    const movedTo = new Map<int, int>();
    for (let turn = 0; turn < moves.length;) {
      const slot = div((turn + 1) * legs.end, moves.length + 2);
      const { from } = moves[turn];
      const block = movedTo.get(from) ?? from;
      route.start(from);
      while (route.moves < MAX_MOVES && moves[turn]?.from === route.end()) route.add(moves[turn++].to);
      movedTo.set(route.end(), block);
      this.replace(block, NONE, slot, route, true);
    }
    this.commit();
  }

  /** The work of an edit. Without `scored` it leaves the score and the suspects alone. */
  private replace(block: int, old: int, slot: int, route: Route, scored: boolean): void {
    const legs = this.legs;
    const previous = legs.before(block, old === NONE ? slot : old);
    const next = legs.after(block, old === NONE ? previous : old);
    const from = legs.placeAfter(block, previous);
    // A missing leg counts as one that goes nowhere at the time of the next.
    const oldTime = old === NONE ? next : old;
    const newTime = slot === NONE ? next : slot;
    const oldTo = old === NONE ? from : legs.to[old];
    const newTo = slot === NONE ? from : this.puzzle.isHole(route.end()) ? NOWHERE : route.end();

    if (old !== NONE) this.removeLeg(old, scored);
    const early = Math.min(oldTime, newTime);
    const late = Math.max(oldTime, newTime);
    this.toggle(from, early, late, scored);
    if (oldTo === newTo) {
      this.toggle(newTo, early, late, scored);
    } else {
      this.toggle(oldTo, oldTime, next, scored);
      this.toggle(newTo, newTime, next, scored);
      if (next < legs.end) legs.from[next] = newTo;
    }
    if (slot !== NONE) {
      this.addLeg(slot, block, route, scored);
      legs.from[slot] = from;
      legs.next[slot] = next;
    }
    if (previous === NONE) legs.first[block] = newTime;
    else legs.next[previous] = newTime;
  }

  private toggle(cell: int, early: int, late: int, scored: boolean): void {
    if (cell === NOWHERE || early === late) return;
    this.history.toggle(cell, early, late);
    if (scored) this.suspectCount = this.dependencies.collect(cell, early, late, this.suspects, this.suspectCount);
  }

  private addLeg(slot: int, block: int, route: Route, scored: boolean): void {
    this.legs.add(slot, block, route);
    this.dependencies.add(slot);
    if (scored) this.scores.add(slot, this.legs.worth(slot), route.moves);
    else this.scores.count(slot, this.legs.worth(slot), route.moves);
  }

  private removeLeg(leg: int, scored: boolean): void {
    const legs = this.legs;
    if (scored) this.scores.remove(leg, legs.worth(leg), legs.moves[leg]);
    else this.scores.count(leg, 0 - legs.worth(leg), 0 - legs.moves[leg]);
    this.dependencies.remove(leg);
    legs.remove(leg);
  }
}
