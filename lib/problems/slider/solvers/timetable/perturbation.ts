import { type int, toInt } from "../../../../host/numbers.ts";
import { IndexSet } from "../../../../kit/index_set.ts";
import { intParameter, parameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { CELLS, NOWHERE, stepOf } from "../_grid.ts";
import type { Neighbourhood } from "./neighbourhood.ts";
import { type Legs, NONE } from "./legs.ts";
import type { Timetable } from "./timetable.ts";

/** A kick may lose up to this many turns, at the price of a turn where it lands. */
const KICK_TURNS = parameter("kick_turns", 4, 0.5, 10);
/** The changes tried after a kick, for each block near it. */
const TRIES_PER_BLOCK = intParameter("tries_per_block", 14, 1, 40);
const MAX_TRIES = 400;

/**
 * Tries changes that pay only once other blocks have made use of them, such as a new stopper. A kick is a change that
 * may lose a turn or two. The blocks near it then look for gains, and all of it is kept or undone together.
 */
export class Perturbation {
  private readonly timetable: Timetable;
  private readonly legs: Legs;
  private readonly neighbourhood: Neighbourhood;
  private readonly random: Random;
  /** The blocks that the kick may concern. */
  private readonly nearby: IndexSet = new IndexSet(CELLS);

  constructor(timetable: Timetable, neighbourhood: Neighbourhood, random: Random) {
    this.timetable = timetable;
    this.legs = timetable.legs;
    this.neighbourhood = neighbourhood;
    this.random = random;
  }

  /** Tries one kick, and keeps the outcome if it loses at most `tolerance` points. Requires an empty journal. */
  kick(tolerance: int): void {
    const timetable = this.timetable;
    const score = timetable.ledger.score;
    const time = this.random.below(this.legs.end);
    const allowance = this.random.fraction() * KICK_TURNS * timetable.ledger.price(time);
    if (!this.neighbourhood.tryAt(time, toInt(allowance))) return;
    // A leg that only moved in time opens nothing up, and keeping such losses would just blur the order.
    const plain = this.isPlainMove();
    const floor = plain ? score : score - tolerance;
    if (!plain && timetable.ledger.score < floor) this.exploit(floor);
    if (timetable.ledger.score < floor) timetable.undoAll();
  }

  /** Whether the kick left one leg as long as it was, ending as it did, and touched no other. */
  private isPlainMove(): boolean {
    const edit = this.timetable.journal[0];
    if (this.timetable.edits > 1 || edit.old === NONE || edit.slot === NONE) return false;
    const oldTo = this.timetable.puzzle.isHole(edit.oldRoute.end()) ? NOWHERE : edit.oldRoute.end();
    return this.legs.to[edit.slot] === oldTo && this.legs.moves[edit.slot] === edit.oldRoute.moves;
  }

  /** Makes changes that lose nothing to the blocks near the kick, until the score is back at `floor`. */
  private exploit(floor: int): void {
    const timetable = this.timetable;
    for (let i = 0; i < timetable.edits; i++) {
      const edit = timetable.journal[i];
      const time = edit.slot === NONE ? edit.old : edit.slot;
      if (edit.old !== NONE) this.addNeighbours(edit.oldRoute.cells[0], time);
      if (edit.old === NONE && this.legs.has(time)) this.addNeighbours(this.legs.from[time], time);
      if (edit.slot !== NONE && this.legs.has(time)) this.addNeighbours(this.legs.to[time], time);
    }
    let noted: int = 0;
    for (let tries = 0; timetable.ledger.score < floor && timetable.hasRoom(); tries++) {
      while (noted < timetable.edits) this.add(timetable.journal[noted++].block);
      if (tries >= Math.min(MAX_TRIES, TRIES_PER_BLOCK * this.nearby.size)) break;
      this.neighbourhood.tryFor(this.nearby.choose(this.random), 0);
    }
    this.nearby.clear();
  }

  /** Adds the first block that `cell` sees in each direction at `time`. */
  private addNeighbours(cell: int, time: int): void {
    if (cell === NOWHERE) return;
    const history = this.timetable.history;
    const board = history.boardAt(time);
    for (let direction = 0; direction < 4; direction++) {
      const last = history.boards.slide(board, cell, direction);
      if (!this.timetable.puzzle.isHole(last)) this.add(this.legs.occupant(last + stepOf(direction), time, NOWHERE));
    }
  }

  private add(block: int): void {
    if (block === NOWHERE) return;
    if (this.legs.first[block] === this.legs.end && this.timetable.puzzle.worth(block) === 0) return;
    this.nearby.add(block);
  }
}
