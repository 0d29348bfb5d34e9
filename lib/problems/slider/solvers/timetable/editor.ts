import { countOnes, type int } from "../../../../host/numbers.ts";
import type { Random } from "../../../../kit/random.ts";
import type { Boards } from "../boards.ts";
import { cellAt, columnOf, lineThrough, NOWHERE, pathMask, placeOn, rowOf, stepOf } from "../grid.ts";
import type { Puzzle } from "../puzzle.ts";
import { type Legs, NONE } from "./legs.ts";
import { MAX_MOVES, Route } from "./route.ts";
import { Router } from "./router.ts";
import type { Timetable } from "./timetable.ts";

/** A route that `forceDrop` enters may have this many blocks in its way or stoppers missing. */
const MAX_OBSTACLES = 2;
/** A block is not pushed to where this many later legs would run into it. */
const MAX_CROSSINGS = 4;
/** Choices are ranked by their faults, each worth this much, plus noise that lets one fault more win now and then. */
const FAULT = 12;
const NOISE_MASK = 15;
const IMPOSSIBLE = 1000;

/**
 * The ways to give one block a different leg. Each method makes the edit and returns true, or returns false if it
 * finds none that keeps the score at `floor` or more; the change must then be undone or tried another way.
 * `old` is the leg to replace, or `NONE`, and `slot` is where the new one goes.
 */
export class Editor {
  /** The least score that the current change may end with. */
  floor: int = 0;
  readonly puzzle: Puzzle;
  readonly legs: Legs;
  readonly boards: Boards;
  readonly router: Router;

  private readonly route = new Route();
  private readonly crossings = new Int32Array(MAX_CROSSINGS);
  /** While a block is lifted: the board, the cell it was taken from, and the cell its new leg starts in. */
  private board: int = 0;
  private lifted: int = NOWHERE;
  private start: int = NOWHERE;

  constructor(readonly timetable: Timetable, readonly random: Random) {
    this.puzzle = timetable.puzzle;
    this.legs = timetable.legs;
    this.boards = timetable.history.boards;
    this.router = new Router(this.puzzle, this.boards, random);
  }

  /** A shortest route of at most `limit` moves to `goal`, or to a hole if that is `NOWHERE`. */
  send(block: int, old: int, slot: int, goal: int, limit: int): boolean {
    const moves = Math.min(limit, this.affordableMoves(old, slot, goal === NOWHERE ? this.puzzle.worth(block) : 0));
    return this.travel(block, old, slot, goal, moves);
  }

  /** Like `send`, whatever it costs. */
  travel(block: int, old: int, slot: int, goal: int, limit: int): boolean {
    if (limit === 0) return false;
    this.lift(block, old, slot);
    const found = this.router.find(this.board, this.start, goal, limit, this.route);
    this.putBack();
    if (found) this.timetable.edit(block, old, slot, this.route);
    return found;
  }

  /** Moves a leg in time. If it `insists`, it keeps its route where no other is as short, whatever is in the way. */
  retime(leg: int, slot: int, insists: boolean): boolean {
    const legs = this.legs;
    if (!legs.canMove(leg, slot)) return false;
    const affordable = this.affordableMoves(leg, slot, legs.worth(leg));
    const limit = insists ? Math.min(affordable, legs.moves[leg]) : affordable;
    if (this.travel(legs.block[leg], leg, slot, legs.to[leg], limit)) return true;
    return insists && affordable >= legs.moves[leg] && this.imposeTime(leg, slot);
  }

  putBefore(leg: int, other: int): boolean {
    return this.retime(leg, this.legs.freeBefore(other), true);
  }

  putAfter(leg: int, other: int): boolean {
    return this.retime(leg, this.legs.freeAfter(other), true);
  }

  /** Moves a leg in time with the route it has, whatever that costs or meets. */
  imposeTime(leg: int, slot: int): boolean {
    this.legs.copyRoute(leg, this.route);
    return this.impose(this.legs.block[leg], leg, slot);
  }

  /** A drop by way of `corner`, or straight if that is the hole, whatever it costs or meets. */
  imposeDrop(block: int, old: int, slot: int, start: int, corner: int, hole: int): boolean {
    this.route.start(start);
    if (corner !== hole) this.route.add(corner);
    this.route.add(hole);
    return this.impose(block, old, slot);
  }

  /** Whether the floor allows doing without a leg. */
  isExpendable(leg: int): boolean {
    return this.timetable.scores.scoreWithout(leg, this.legs.worth(leg), this.legs.moves[leg]) >= this.floor;
  }

  /** Whether the floor allows one more move in `slot`. */
  canAffordMove(slot: int): boolean {
    return this.timetable.score - this.timetable.scores.price(slot) >= this.floor;
  }

  erase(leg: int): boolean {
    const next = this.legs.next[leg];
    this.timetable.edit(this.legs.block[leg], leg, NONE, this.route);
    return this.reconnect(next);
  }

  /** Gives a new route to a leg whose block has been left somewhere else. Any other leg, or `end`, is left alone. */
  reconnect(leg: int): boolean {
    const legs = this.legs;
    if (leg === legs.end || legs.from[leg] === legs.cell(leg, 0)) return true;
    if (legs.from[leg] === legs.to[leg]) return this.erase(leg);
    if (this.send(legs.block[leg], leg, leg, legs.to[leg], MAX_MOVES)) return true;
    return legs.next[leg] === legs.end && this.puzzle.worth(legs.block[leg]) === 0 && this.erase(leg);
  }

  /** One move from `from` to `to`, which must be possible. */
  step(block: int, slot: int, from: int, to: int): boolean {
    this.route.start(from);
    this.route.add(to);
    return this.park(block, NONE, slot);
  }

  /** The single move, to anywhere new, after which the block is least in the way until its leg `next`. */
  pushAside(block: int, old: int, slot: int, next: int): boolean {
    this.lift(block, old, slot);
    const oldTo = old === NONE ? NOWHERE : this.legs.cell(old, this.legs.moves[old]);
    let best: int = NOWHERE;
    let bestRank: int = MAX_CROSSINGS * FAULT;
    for (let move = 0; move < 8; move++) {
      const to = this.endOfMove(this.start, move);
      const repeatsStep = (move & 1) !== 0 && to === this.start + stepOf(move >> 1);
      if (to === NOWHERE || to === oldTo || repeatsStep) continue;
      let rank = next === this.legs.end ? 0 : IMPOSSIBLE;
      if (!this.puzzle.isHole(to)) {
        rank = this.ranked(this.timetable.dependencies.collect(to, slot, next, this.crossings, 0));
      }
      if (rank < bestRank) {
        bestRank = rank;
        best = to;
      }
    }
    this.putBack();
    if (best === NOWHERE) return false;
    this.route.start(this.start);
    this.route.add(best);
    return this.park(block, old, slot);
  }

  /** A park of up to `moves` random moves. */
  wander(block: int, old: int, slot: int, moves: int): boolean {
    this.lift(block, old, slot);
    const route = this.route;
    route.start(this.start);
    for (let tries = moves * 2; tries > 0 && route.moves < moves; tries--) {
      const to = this.endOfMove(route.end(), this.random.bits() & 7);
      if (to !== NOWHERE && !this.puzzle.isHole(to)) route.add(to);
    }
    this.putBack();
    if (route.end() === this.start || (old !== NONE && route.end() === this.legs.to[old])) return false;
    return this.park(block, old, slot);
  }

  /** A drop in one or two moves that is nearly possible, leaving it to the repair to clear the way. */
  forceDrop(block: int, old: int, slot: int): boolean {
    const affordable = this.affordableMoves(old, slot, this.puzzle.worth(block));
    if (affordable === 0) return false;
    this.lift(block, old, slot);
    const start = this.start;
    const presentCorner = old === slot ? this.legs.cell(old, 1) : NOWHERE;
    let bestRank: int = (MAX_OBSTACLES + 1) * FAULT;
    let bestCorner: int = NOWHERE;
    let bestHole: int = NOWHERE;
    for (let i = this.puzzle.holes.length * 2 - 1; i >= 0; i--) {
      const hole = this.puzzle.holes[i >> 1];
      const corner = (i & 1) === 0 ? cellAt(rowOf(start), columnOf(hole)) : cellAt(rowOf(hole), columnOf(start));
      if (corner === start || corner === presentCorner) continue;
      if (corner !== hole && (affordable < 2 || this.puzzle.isHole(corner))) continue;
      // A straight drop is a turn shorter, which pays for one obstacle.
      let obstacles = this.obstacles(start, corner) - (corner === hole ? 1 : 0);
      if (obstacles <= MAX_OBSTACLES && corner !== hole) obstacles += this.obstacles(corner, hole);
      if (obstacles > MAX_OBSTACLES) continue;
      const rank = this.ranked(obstacles);
      if (rank < bestRank) {
        bestRank = rank;
        bestCorner = corner;
        bestHole = hole;
      }
    }
    this.putBack();
    return bestHole !== NOWHERE && this.imposeDrop(block, old, slot, start, bestCorner, bestHole);
  }

  /** The most moves that the floor allows a new leg of this worth. */
  private affordableMoves(old: int, slot: int, worth: int): int {
    const scores = this.timetable.scores;
    if (old === NONE) return scores.affordableMoves(this.floor, slot, worth, old, 0, 0);
    return scores.affordableMoves(this.floor, slot, worth, old, this.legs.worth(old), this.legs.moves[old]);
  }

  /** Where move number `2 × direction`, a step, or the next number, a slide, ends; `NOWHERE` if it is blocked. */
  private endOfMove(from: int, move: int): int {
    const neighbour = from + stepOf(move >> 1);
    if (this.boards.isTaken(this.board, neighbour)) return NOWHERE;
    return (move & 1) === 0 ? neighbour : this.boards.slide(this.board, from, move >> 1);
  }

  /** The blocks in the way of a move, plus one if its stopper is missing. A hole before its end makes it impossible. */
  private obstacles(from: int, to: int): int {
    const line = lineThrough(from, to);
    const path = pathMask(line, from, to);
    if ((this.puzzle.holeMasks[line] & path & ~(1 << placeOn(line, to))) !== 0) return IMPOSSIBLE;
    const stopper = this.puzzle.stopperOf(from, to);
    const missing = stopper === NOWHERE || this.boards.isTaken(this.board, stopper) ? 0 : 1;
    return countOnes(this.boards.mask(this.board, line) & path) + missing;
  }

  private ranked(faults: int): int {
    return faults * FAULT + (this.random.bits() & NOISE_MASK);
  }

  /** Enters a route that changes where the block is left. */
  private park(block: int, old: int, slot: int): boolean {
    this.timetable.edit(block, old, slot, this.route);
    return this.reconnect(this.legs.next[slot]);
  }

  /** Enters a route that may not be possible yet. */
  private impose(block: int, old: int, slot: int): boolean {
    this.timetable.edit(block, old, slot, this.route);
    this.timetable.suspect(slot);
    return true;
  }

  /** Takes `block` off the board at `slot`, so that it is neither its own obstacle nor its own stopper. */
  private lift(block: int, old: int, slot: int): void {
    const legs = this.legs;
    this.start = old === NONE ? legs.placeAfter(block, legs.before(block, slot)) : legs.from[old];
    this.lifted = old === NONE || slot <= old ? this.start : legs.to[old];
    this.board = this.timetable.history.boardAt(slot);
    this.boards.toggle(this.board, this.lifted);
  }

  private putBack(): void {
    this.boards.toggle(this.board, this.lifted);
  }
}
