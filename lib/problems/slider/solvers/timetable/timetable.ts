import { Game } from "../game.ts";
import { NOWHERE } from "../grid.ts";
import type { Puzzle } from "../puzzle.ts";
import { Dependencies } from "./dependencies.ts";
import { History } from "./history.ts";
import { type Block, type Leg, Legs, MAX_MOVES, type Route } from "./legs.ts";
import { ScoreTree } from "./score_tree.ts";

/** With fewer, a leg often finds no free slot beside the one it should follow. */
const SLOTS_PER_BLOCK = 3;

/** A leg, and what it was before an edit. */
interface Edit {
  readonly leg: Leg;
  readonly slot: number;
  readonly route: Route;
}

/** A state of a timetable to go back to. */
export interface Mark {
  readonly edits: number;
  readonly score: number;
}

/**
 * A whole game as legs in time, open to edits anywhere. An edit keeps the score and the boards up to date, and lists as
 * suspects the legs that it may have made impossible. The timetable is a legal game whenever no suspect is left.
 */
export class Timetable {
  readonly puzzle: Puzzle;
  readonly legs: Legs;
  readonly history: History;
  readonly dependencies: Dependencies;
  readonly scores: ScoreTree;
  /** The edits since the last commit. */
  readonly journal: Edit[] = [];
  /** The slots of the suspects. One may have been freed since. */
  readonly suspects: number[] = [];
  private change = 0;

  /** Spreads a game evenly over the slots. A block's moves in a row become one leg. */
  constructor({ puzzle, moves }: Game) {
    const slots = Math.max(puzzle.blocks.length * SLOTS_PER_BLOCK, puzzle.turns + 2);
    this.puzzle = puzzle;
    this.legs = new Legs(puzzle, slots);
    this.history = new History(puzzle, this.legs);
    this.dependencies = new Dependencies(slots);
    this.scores = new ScoreTree(puzzle.turns, slots);
    for (let first = 0, end = 1; first < moves.length; first = end++) {
      while (end < Math.min(moves.length, first + MAX_MOVES) && moves[end].from === moves[end - 1].to) end++;
      const slot = Math.floor((first + 1) * slots / (moves.length + 2));
      this.edit(this.legs.occupant(moves[first].from, slot)!.block.newLeg(slot), slot, moves.slice(first, end));
    }
    this.commit();
  }

  get score(): number {
    return this.scores.score;
  }

  /** Starts a change: a few edits that are kept or undone together. */
  begin(): Mark {
    this.change++;
    if (this.suspects.length > 0) this.suspects.length = 0;
    return { edits: this.journal.length, score: this.score };
  }

  /** Whether this change has edited `block`. */
  hasEdited(block: Block): boolean {
    return block.change === this.change;
  }

  /**
   * Gives a leg a slot and a route; an empty one erases it. Requires that the slot is free or its own, that it keeps
   * the order of the block's legs, and that no leg of the block follows a drop. If the block now ends up elsewhere, the
   * caller must give its next leg a route from there.
   */
  edit(leg: Leg, slot: number, route: Route): void {
    this.journal.push({ leg, slot: leg.slot, route: leg.route });
    leg.block.change = this.change;
    this.scores.score -= this.scores.earnings(leg);
    this.place(leg, slot, route, this.suspects);
    this.scores.score += this.scores.earnings(leg);
  }

  /** Takes back all edits since a mark. */
  undo({ edits, score }: Mark): void {
    while (this.journal.length > edits) {
      const { leg, slot, route } = this.journal.pop()!;
      this.place(leg, slot, route);
    }
    this.scores.score = score;
  }

  /** Makes the changes so far final. */
  commit(): void {
    this.journal.length = 0;
  }

  /** The game that plays the legs in order. */
  toGame(): Game {
    return new Game(this.puzzle, this.legs.bySlot.flatMap((leg) => leg?.route ?? []));
  }

  private place(leg: Leg, slot: number, route: Route, suspects?: number[]): void {
    const { block, from, next, slot: oldSlot, to: oldTo } = leg;
    const end = route.length > 0 ? route[route.length - 1].to : from;
    const to = this.puzzle.isHole(end) ? NOWHERE : end;
    if (leg.moves > 0) {
      this.scores.count(leg, -1);
      this.dependencies.remove(leg);
      this.legs.remove(leg);
    }
    const [early, late] = [Math.min(oldSlot, slot), Math.max(oldSlot, slot)];
    this.toggle(from, early, late, suspects);
    if (to === oldTo) {
      this.toggle(to, early, late, suspects);
    } else {
      const until = next ? next.slot : this.legs.end;
      this.toggle(oldTo, oldSlot, until, suspects);
      this.toggle(to, slot, until, suspects);
      if (next) next.from = to;
    }
    block.before(oldSlot).next = route.length > 0 ? leg : next;
    [leg.slot, leg.route, leg.to, leg.worth] = [slot, route, to, to === NOWHERE ? block.worth : 0];
    if (leg.moves > 0) {
      this.scores.count(leg, 1);
      this.dependencies.add(leg);
      this.legs.add(leg);
    }
  }

  private toggle(cell: number, early: number, late: number, suspects?: number[]): void {
    if (cell === NOWHERE || early === late) return;
    this.history.toggle(cell, early, late);
    if (suspects) this.dependencies.collect(cell, early, late, suspects);
  }
}
