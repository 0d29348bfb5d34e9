import type { int } from "../../../../host/numbers.ts";
import type { Random } from "../../../../kit/random.ts";
import { NOWHERE, stepOf } from "../_grid.ts";
import type { Puzzle } from "../_puzzle.ts";
import type { Editor } from "./editor.ts";
import type { Ledger } from "./ledger.ts";
import { type Legs, NONE } from "./legs.ts";
import type { Timetable } from "./timetable.ts";

const MAX_BLOCKS = 12;
/** A block joins a train only if it gives up at most this many legs. */
const MAX_LEGS_PER_BLOCK = 2;

/**
 * Proposes a train: the blocks on a straight or L-shaped path from a hole, dropped one after another. Digging through
 * cheap blocks pays only once those behind them follow, which edits of single blocks seldom get to see.
 */
export class Trains {
  private readonly timetable: Timetable;
  private readonly editor: Editor;
  private readonly puzzle: Puzzle;
  private readonly legs: Legs;
  private readonly ledger: Ledger;
  private readonly random: Random;
  /** The cells of the path that hold a block, nearest first. The first `straight` of them come before the corner. */
  private readonly cells: Int32Array = new Int32Array(MAX_BLOCKS);
  private count: int = 0;
  private straight: int = 0;
  private corner: int = NOWHERE;
  private readonly blocks: Int32Array = new Int32Array(MAX_BLOCKS);
  /** The legs that the train would replace. */
  private readonly replaced: Int32Array = new Int32Array(MAX_BLOCKS * MAX_LEGS_PER_BLOCK);

  constructor(timetable: Timetable, editor: Editor, random: Random) {
    this.timetable = timetable;
    this.editor = editor;
    this.puzzle = timetable.puzzle;
    this.legs = timetable.legs;
    this.ledger = timetable.ledger;
    this.random = random;
  }

  /** Enters a train that sets off at `time`, if a random path has one that is good enough. */
  propose(time: int): boolean {
    const hole = this.puzzle.holes[this.random.below(this.puzzle.holes.length)];
    this.choosePath(hole, this.timetable.history.boardAt(time));
    const length = this.count < 2 ? 0 : this.bestLength(time);
    let slot = time - 1;
    for (let i = 0; i < length && slot < this.legs.end; i++) slot = this.enter(i, hole, time, slot);
    return length > 0 && slot < this.legs.end;
  }

  private choosePath(hole: int, board: int): void {
    const boards = this.timetable.history.boards;
    const bits = this.random.bits();
    const step = stepOf(bits & 3);
    const sideways = stepOf((bits & 3) ^ 2 ^ ((bits >> 2) & 1));
    this.corner = bits < 0 ? NOWHERE : hole + step * this.random.between(1, this.puzzle.size);
    this.count = 0;
    const end = this.collect(board, hole, step, this.corner);
    this.straight = this.count;
    if (end !== this.corner) return;
    if (boards.isTaken(board, end - sideways)) this.collect(board, end, sideways, NOWHERE);
    else this.count = 0;
  }

  /** Lists the blocks beyond `cell`, up to `last` at most. Returns the cell at which it stopped. */
  private collect(board: int, cell: int, step: int, last: int): int {
    while (cell !== last && this.count < MAX_BLOCKS && this.puzzle.isFloor(cell + step)) {
      cell += step;
      this.cells[this.count] = cell;
      this.count += this.timetable.history.boards.isTaken(board, cell) ? 1 : 0;
    }
    return cell;
  }

  /** How many of the path's blocks make the best train, or 0 if even that falls below the floor. */
  private bestLength(time: int): int {
    const legs = this.legs;
    const multiplier = this.ledger.multiplier(time);
    let laterWorth = this.ledger.price(time);
    let score = this.ledger.score;
    let bestScore = this.editor.floor - 1;
    let bestLength: int = 0;
    let moves: int = 0;
    let replaced: int = 0;
    for (let i = 0; i < this.count; i++) {
      const block = this.blocks[i] = legs.occupant(this.cells[i], time, NOWHERE);
      const limit = replaced + MAX_LEGS_PER_BLOCK;
      for (let leg = legs.after(block, legs.before(block, time)); leg < legs.end; leg = legs.next[leg]) {
        if (replaced === limit) return bestLength;
        score -= this.earningsWithout(leg, replaced) - legs.worth(leg) * moves;
        laterWorth -= legs.worth(leg);
        this.replaced[replaced++] = leg;
      }
      const blockMoves = i < this.straight ? 1 : 2;
      moves += blockMoves;
      score += this.puzzle.worth(block) * (multiplier + 1 - moves) - blockMoves * laterWorth;
      if (i === 0 || score <= bestScore) continue;
      bestScore = score;
      bestLength = i + 1;
    }
    return bestLength;
  }

  /** What a leg adds to the score once the first `count` replaced legs have gone. */
  private earningsWithout(leg: int, count: int): int {
    const legs = this.legs;
    const worth = legs.worth(leg);
    let earnings = this.ledger.score - this.ledger.scoreWithout(leg, worth, legs.moves[leg]);
    for (let i = 0; i < count; i++) {
      const gone = this.replaced[i];
      earnings += gone < leg ? worth * legs.moves[gone] : legs.moves[leg] * legs.worth(gone);
    }
    return earnings;
  }

  /** Drops block `index` of the path in the first slot after `previous`, which it returns; `end` if there is none. */
  private enter(index: int, hole: int, time: int, previous: int): int {
    const legs = this.legs;
    const block = this.blocks[index];
    const next = legs.after(block, legs.before(block, time));
    if (next < legs.end && legs.next[next] < legs.end) this.editor.erase(legs.next[next]);
    const free = legs.freeAfter(previous);
    const slot = next > previous && next < free ? next : free;
    const corner = index < this.straight ? hole : this.corner;
    if (slot < legs.end) {
      this.editor.imposeDrop(block, next < legs.end ? next : NONE, slot, this.cells[index], corner, hole);
    }
    return slot;
  }
}
