import { type int, leadingZeros, trailingZeros } from "../../../../host/numbers.ts";
import type { Random } from "../../../../kit/random.ts";
import { NOWHERE } from "../_grid.ts";
import type { Puzzle } from "../_puzzle.ts";
import type { Editor } from "./editor.ts";
import type { Ledger } from "./ledger.ts";
import { type Legs, NONE } from "./legs.ts";
import { MAX_MOVES } from "./route.ts";
import type { Timetable } from "./timetable.ts";
import { Trains } from "./trains.ts";

/** Out of 128 proposals: those that drop a block with no drop yet, form a train, and move a run of legs. */
const NEW_DROPS = 6;
const TRAINS = 8;
const RUNS = 5;
const MAX_RUN = 12;
/** Percentages of the edits of a drop. The rest erase it, or push a worthless block aside instead. */
const DROP_RETIMES = 40;
const DROP_WISHES = 35;
const DROP_SPLITS = 17;
/** Percentages of the edits of a park. The rest turn it into a drop. */
const PARK_RETIMES = 35;
const PARK_ERASURES = 25;
const PARK_PUSHES = 15;
const PARK_WANDERS = 15;
/** A jump in time is up to 2^k slots long, with k drawn evenly from this up. Shorter ones seldom pass a leg. */
const LEAST_JUMP_BITS = 4;

/** Starts a change with a random edit of one block or a few, made for their good and with no regard for the others. */
export class Proposer {
  private readonly editor: Editor;
  private readonly puzzle: Puzzle;
  private readonly legs: Legs;
  private readonly random: Random;
  private readonly ledger: Ledger;
  private readonly trains: Trains;
  private readonly jumpScales: int;
  private readonly run: Int32Array = new Int32Array(MAX_RUN);

  constructor(timetable: Timetable, editor: Editor, random: Random) {
    this.editor = editor;
    this.puzzle = timetable.puzzle;
    this.legs = timetable.legs;
    this.random = random;
    this.ledger = timetable.ledger;
    this.trains = new Trains(timetable, editor, random);
    this.jumpScales = 32 - leadingZeros(timetable.legs.end) - LEAST_JUMP_BITS;
  }

  /** An edit at about the slot `time`. Returns false if the one drawn cannot be made. Requires a puzzle with a block. */
  proposeAt(time: int): boolean {
    const kind = this.random.bits() & 127;
    // Trains lean to early times, when the lines are still full.
    if (kind < TRAINS) return this.trains.propose(this.coin() ? time : this.random.between(0, time));
    if (kind < TRAINS + RUNS) return this.moveRun(time);
    const used = this.legs.used[time >> 5];
    if (used === 0 || kind < TRAINS + RUNS + NEW_DROPS) {
      return this.addDrop(this.puzzle.blocks[this.random.below(this.puzzle.blocks.length)]);
    }
    const later = used & (-1 << (time & 31));
    return this.changeLeg((time & ~31) + trailingZeros(later === 0 ? used : later));
  }

  /** An edit of `block`. Returns false if the one drawn cannot be made. */
  proposeFor(block: int): boolean {
    const legs = this.legs;
    let leg = legs.first[block];
    if (leg === legs.end) return this.addDrop(block);
    while (legs.next[leg] < legs.end && this.coin()) leg = legs.next[leg];
    return this.changeLeg(leg);
  }

  private changeLeg(leg: int): boolean {
    return this.legs.to[leg] === NOWHERE ? this.changeDrop(leg) : this.changePark(leg);
  }

  /** Moves a few consecutive legs together, so that those which depend on each other stay in order. */
  private moveRun(front: int): boolean {
    const legs = this.legs;
    const direction = this.coin() ? 1 : -1;
    const wanted = this.random.between(2, this.random.between(2, MAX_RUN));
    let count: int = 0;
    for (let slot = front; slot >= 0 && slot < legs.end && count < wanted; slot -= direction) {
      this.run[count] = slot;
      count += legs.has(slot) ? 1 : 0;
    }
    let slot = front + direction * (1 + this.jump());
    if (count < 2 || slot < 0 || slot >= legs.end) return false;
    const back = this.run[count - 1];
    const gain = direction > 0
      ? this.ledger.swapGain(back, front + 1, slot)
      : this.ledger.swapGain(slot, front, back + 1);
    if (gain === 0 || this.ledger.score + gain < this.editor.floor) return false;
    for (let i = 0; i < count && slot >= 0 && slot < legs.end; i++) {
      slot = direction > 0 ? legs.freeAfter(slot) : legs.freeBefore(slot);
    }
    // The front leg goes first and farthest, so that none passes another of the run.
    for (let i = 0; i < count; i++) {
      if (!legs.canMove(this.run[i], slot)) return false;
      this.editor.imposeTime(this.run[i], slot);
      slot = direction > 0 ? legs.freeBefore(slot) : legs.freeAfter(slot);
    }
    return true;
  }

  private addDrop(block: int): boolean {
    const legs = this.legs;
    const last = legs.before(block, legs.end);
    if (this.puzzle.worth(block) === 0 || legs.placeAfter(block, last) === NOWHERE) return false;
    const slot = this.coin() ? legs.freeAfter(this.random.between(last, legs.end - 1)) : this.earlier(legs.end);
    if (slot <= last || slot === legs.end) return false;
    return this.editor.send(block, NONE, slot, NOWHERE, MAX_MOVES) || this.editor.wish(block, NONE, slot);
  }

  private changeDrop(leg: int): boolean {
    const { legs, editor } = this;
    const block = legs.block[leg];
    let percent = this.random.below(100);
    if ((percent -= DROP_RETIMES) < 0) return editor.retime(leg, this.near(leg), this.coin());
    if ((percent -= DROP_WISHES) < 0) {
      const slot = this.coin() ? leg : this.near(leg);
      return legs.canMove(leg, slot) && editor.wish(block, leg, slot);
    }
    if (percent < DROP_SPLITS) return this.splitDrop(leg);
    if (legs.worth(leg) === 0) return this.coin() ? editor.erase(leg) : editor.pushAside(block, leg, leg, legs.end);
    return editor.isExpendable(leg) && editor.erase(leg);
  }

  /** Makes the first moves of a drop early, so that the block waits where it is less in the way, or of use. */
  private splitDrop(leg: int): boolean {
    const legs = this.legs;
    const slot = this.earlier(leg);
    if (legs.moves[leg] < 2 || !legs.canMove(leg, slot)) return false;
    const moves = this.random.between(1, legs.moves[leg] - 1);
    if (this.coin()) return this.editor.wander(legs.block[leg], NONE, slot, moves);
    return this.editor.travel(legs.block[leg], NONE, slot, legs.cell(leg, moves), moves) && this.editor.reconnect(leg);
  }

  private changePark(leg: int): boolean {
    const { legs, editor } = this;
    const block = legs.block[leg];
    const next = legs.next[leg];
    let percent = this.random.below(100);
    if ((percent -= PARK_RETIMES) < 0) return editor.retime(leg, this.near(leg), this.coin());
    if ((percent -= PARK_ERASURES) < 0) return editor.erase(leg);
    const slot = this.coin() ? leg : this.near(leg);
    if (!legs.canMove(leg, slot)) return false;
    if ((percent -= PARK_PUSHES) < 0) return editor.pushAside(block, leg, slot, next);
    if (percent < PARK_WANDERS) {
      return editor.wander(block, leg, slot, this.random.between(1, Math.min(MAX_MOVES, legs.moves[leg] + 1)));
    }
    if (next < legs.end && !(legs.next[next] === legs.end && editor.erase(next))) return false;
    return editor.send(block, leg, slot, NOWHERE, MAX_MOVES);
  }

  /** A free slot before or after `time`; `NONE` or `end` if it falls outside. */
  private near(time: int): int {
    return this.coin() ? this.legs.freeAfter(time + this.jump()) : this.earlier(time);
  }

  private earlier(time: int): int {
    return this.legs.freeBefore(time - this.jump());
  }

  private jump(): int {
    return this.random.bits() >>> (32 - LEAST_JUMP_BITS - this.random.below(this.jumpScales));
  }

  private coin(): boolean {
    return this.random.bits() < 0;
  }
}
