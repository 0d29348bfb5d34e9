import { type int, leadingZeros, trailingZeros } from "../../../../host/numbers.ts";
import type { Random } from "../../../../kit/random.ts";
import type { Boards } from "../_boards.ts";
import { lineThrough, NOWHERE, pathMask, placeOn, stepOf, stepTowards } from "../_grid.ts";
import type { Puzzle } from "../_puzzle.ts";
import type { Editor } from "./editor.ts";
import { type Legs, NONE } from "./legs.ts";
import { MAX_MOVES } from "./route.ts";
import type { Timetable } from "./timetable.ts";

/** Repair is given up after this many edits. Longer chains of repairs cost more than they find. */
const MAX_EDITS = 6;

/** What stops a leg. */
const NOTHING = 0;
const BLOCKED = 1;
const NO_STOPPER = 2;

/**
 * Makes a timetable legal again after an edit. A leg that the change has touched gets its way, and the board is
 * rearranged for it; any other leg gives way. Each repair is an edit too, and may call for the next.
 */
export class Repair {
  private readonly timetable: Timetable;
  private readonly editor: Editor;
  private readonly puzzle: Puzzle;
  private readonly legs: Legs;
  private readonly boards: Boards;
  private readonly random: Random;
  /** The cell at fault in the leg last diagnosed. */
  private faultyCell: int = NOWHERE;

  constructor(timetable: Timetable, editor: Editor, random: Random) {
    this.timetable = timetable;
    this.editor = editor;
    this.puzzle = timetable.puzzle;
    this.legs = timetable.legs;
    this.boards = timetable.history.boards;
    this.random = random;
  }

  /** Repairs every broken leg. Returns false, for the change to be undone, once that takes too much score or work. */
  run(): boolean {
    const timetable = this.timetable;
    const editLimit = timetable.edits + MAX_EDITS;
    while (timetable.ledger.score >= this.editor.floor && !timetable.isSwamped()) {
      const leg = timetable.nextSuspect();
      if (leg === NONE) return true;
      const fault = this.legs.has(leg) ? this.diagnose(leg) : NOTHING;
      if (fault === NOTHING) continue;
      if (timetable.edits >= editLimit) return false;
      timetable.suspect(leg); // It may have a second fault.
      const repaired = timetable.hasEdited(this.legs.block[leg]) ? this.makeWay(leg, fault) : this.giveWay(leg, fault);
      if (!repaired) return false;
    }
    return false;
  }

  private diagnose(leg: int): int {
    const legs = this.legs;
    const board = this.timetable.history.boardAt(leg);
    let fault = NOTHING;
    this.boards.toggle(board, legs.from[leg]);
    for (let i = 0; i < legs.moves[leg] && fault === NOTHING; i++) {
      fault = this.diagnoseMove(board, legs.cell(leg, i), legs.cell(leg, i + 1));
    }
    this.boards.toggle(board, legs.from[leg]);
    return fault;
  }

  private diagnoseMove(board: int, from: int, to: int): int {
    const line = lineThrough(from, to);
    const blockers = this.boards.mask(board, line) & pathMask(line, from, to);
    if (blockers !== 0) {
      // The farthest blocker goes first, since the others may want to follow it along this line.
      const start = placeOn(line, from);
      const steps = to > from ? 31 - leadingZeros(blockers) - start : start - trailingZeros(blockers);
      this.faultyCell = from + steps * stepTowards(from, to);
      return BLOCKED;
    }
    this.faultyCell = this.puzzle.stopperOf(from, to);
    return this.faultyCell === NOWHERE || this.boards.isTaken(board, this.faultyCell) ? NOTHING : NO_STOPPER;
  }

  /** Finds the leg another route, or else a time when its own is open. */
  private giveWay(leg: int, fault: int): boolean {
    const { legs, editor } = this;
    const block = legs.block[leg];
    const cell = this.faultyCell;
    if (editor.send(block, leg, leg, legs.to[leg], this.oneIn(2) ? MAX_MOVES : legs.moves[leg])) return true;
    if (legs.worth(leg) === 0 && this.oneIn(2)) {
      return this.oneIn(4) ? editor.erase(leg) : editor.pushAside(block, leg, leg, legs.next[leg]);
    }
    if (fault === NO_STOPPER) {
      const departure = legs.lastDeparture(cell, leg);
      if (departure !== NONE && this.timetable.hasEdited(legs.block[departure])) return this.putBefore(leg, departure);
      return this.putAfter(leg, legs.nextArrival(cell, leg));
    }
    const blocker = legs.occupant(cell, leg, block);
    if (blocker === NOWHERE) return false;
    if (!this.timetable.hasEdited(blocker)) return this.makeWay(leg, fault);
    const arrival = legs.before(blocker, leg);
    const departure = legs.after(blocker, arrival);
    if (departure < legs.end && (arrival === NONE || this.oneIn(2))) return this.putAfter(leg, departure);
    if (arrival !== NONE) return this.putBefore(leg, arrival);
    return legs.next[leg] === legs.end && editor.erase(leg);
  }

  private makeWay(leg: int, fault: int): boolean {
    return fault === BLOCKED ? this.clear(this.faultyCell, leg) : this.fill(this.faultyCell, leg);
  }

  /** Has the block in `cell` gone by the time of `leg`: it comes later or never, leaves sooner, or is pushed aside. */
  private clear(cell: int, leg: int): boolean {
    const { legs, editor } = this;
    const blocker = legs.occupant(cell, leg, legs.block[leg]);
    if (blocker === NOWHERE || this.timetable.hasEdited(blocker)) return false;
    const arrival = legs.before(blocker, leg);
    const departure = legs.after(blocker, arrival);
    if (arrival !== NONE && this.oneIn(2)) {
      if (this.oneIn(3)) return this.putAfter(arrival, leg);
      return this.oneIn(2) ? editor.erase(arrival) : editor.pushAside(blocker, arrival, arrival, departure);
    }
    const slot = legs.freeBefore(leg);
    if (slot <= arrival) return false;
    const valuable = this.puzzle.worth(blocker) > 0;
    if (departure < legs.end && !(valuable && this.oneIn(4))) return editor.retime(departure, slot, true);
    if (departure === legs.end && valuable && editor.send(blocker, NONE, slot, NOWHERE, MAX_MOVES)) return true;
    const mayShorten = departure < legs.end && legs.moves[departure] > 1 && this.oneIn(4);
    return (mayShorten || this.canAffordMove(slot)) && editor.pushAside(blocker, NONE, slot, departure);
  }

  /** Has a stopper in `cell` at the time of `leg`: one that stays longer, comes sooner, or is fetched. */
  private fill(cell: int, leg: int): boolean {
    const legs = this.legs;
    const departure = legs.lastDeparture(cell, leg);
    if (departure !== NONE && !this.timetable.hasEdited(legs.block[departure]) && this.oneIn(2)) {
      const needless = this.puzzle.worth(legs.block[departure]) === 0 && this.oneIn(4);
      return needless ? this.editor.erase(departure) : this.putAfter(departure, leg);
    }
    const arrival = legs.nextArrival(cell, leg);
    if (arrival < legs.end && !this.timetable.hasEdited(legs.block[arrival]) && !this.oneIn(4)) {
      return this.putBefore(arrival, leg);
    }
    return this.fetch(cell, leg);
  }

  /** Parks in `cell`, just before `leg`, a block that is one move away. */
  private fetch(cell: int, leg: int): boolean {
    const legs = this.legs;
    const slot = legs.freeBefore(leg);
    if (slot === NONE || this.puzzle.isHole(cell)) return false;
    const board = this.timetable.history.boardAt(slot);
    if (this.boards.isTaken(board, cell)) return false;
    const shuffle = this.random.bits() & 3;
    for (let turn = 0; turn < 4; turn++) {
      const step = stepOf(turn ^ shuffle);
      const last = this.boards.slide(board, cell, turn ^ shuffle);
      if (this.puzzle.isHole(last) || (last !== cell && !this.boards.isTaken(board, cell - step))) continue;
      const block = legs.occupant(last + step, slot, legs.block[leg]);
      if (block === NOWHERE) continue;
      // From beside a hole's line a block drops in two moves, so one that needed more may come for free.
      const next = legs.after(block, legs.before(block, slot));
      const mayShorten = next < legs.end && legs.moves[next] > 2;
      return (mayShorten || this.canAffordMove(slot)) && this.editor.step(block, slot, last + step, cell);
    }
    return false;
  }

  private putBefore(leg: int, other: int): boolean {
    return this.editor.retime(leg, this.legs.freeBefore(other), true);
  }

  private putAfter(leg: int, other: int): boolean {
    return this.editor.retime(leg, this.legs.freeAfter(other), true);
  }

  private canAffordMove(slot: int): boolean {
    return this.timetable.ledger.score - this.timetable.ledger.price(slot) >= this.editor.floor;
  }

  private oneIn(count: int): boolean {
    return this.random.below(count) === 0;
  }
}
