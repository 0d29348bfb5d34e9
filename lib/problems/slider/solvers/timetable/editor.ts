import { countOnes, type int } from "../../../../host/numbers.ts";
import type { Random } from "../../../../kit/random.ts";
import { columnLine, NOWHERE, rowOf, STEPS } from "../grid.ts";
import type { Move, Puzzle } from "../puzzle.ts";
import { type Leg, type Legs, MAX_MOVES, NO_ROUTE, type Route } from "./legs.ts";
import type { Router } from "./router.ts";
import type { Timetable } from "./timetable.ts";

/** A route that `forceDrop` enters may have this many blocks in its way or stoppers missing. */
const MAX_OBSTACLES = 2;
/** A block is not pushed to where this many later legs would run into it. */
const MAX_CROSSINGS = 4;
/** Choices are ranked by their faults, each worth this much, plus noise that lets one fault more win now and then. */
const FAULT = 12;
const NOISE_MASK = 15;

/**
 * The ways to give a leg, old or new, another route in `slot`. Each method makes the edit and returns true, or returns
 * false if it finds none that keeps the score at `floor` or more; the change must then be undone or tried another way.
 */
export class Editor {
  /** The least score that the current change may end with. */
  floor: int = 0;
  readonly puzzle: Puzzle;
  readonly legs: Legs;

  constructor(readonly timetable: Timetable, readonly router: Router, readonly random: Random) {
    this.puzzle = timetable.puzzle;
    this.legs = timetable.legs;
  }

  /** A shortest route of at most `limit` moves to `goal`, or to a hole if that is `NOWHERE`. */
  send(leg: Leg, slot: number, goal: number, limit = MAX_MOVES): boolean {
    return this.travel(leg, slot, goal, Math.min(limit, this.affordableMoves(leg, slot, goal)));
  }

  /** Like `send`, whatever it costs. */
  travel(leg: Leg, slot: number, goal: number, limit: number): boolean {
    if (limit === 0) return false;
    const route = this.router.find(this.timetable.history.seenBy(leg, slot), leg.from, goal, limit);
    if (route) this.timetable.edit(leg, slot, route);
    return route !== undefined;
  }

  /** Moves a leg in time. If it `insists`, it keeps its route where no other is as short, whatever is in the way. */
  retime(leg: Leg, slot: number, insists = true): boolean {
    if (!leg.canMoveTo(slot)) return false;
    const affordable = this.affordableMoves(leg, slot, leg.to);
    if (this.travel(leg, slot, leg.to, insists ? Math.min(affordable, leg.moves) : affordable)) return true;
    return insists && affordable >= leg.moves && this.impose(leg, slot, leg.route);
  }

  putBefore(leg: Leg, other: Leg): boolean {
    return this.retime(leg, this.legs.freeBefore(other.slot));
  }

  putAfter(leg: Leg, other: Leg): boolean {
    return this.retime(leg, this.legs.freeAfter(other.slot));
  }

  /** Enters a route whatever it costs or meets. */
  impose(leg: Leg, slot: number, route: Route): boolean {
    this.timetable.edit(leg, slot, route);
    this.timetable.suspects.push(slot);
    return true;
  }

  /** Enters a possible route that changes where the block is left. */
  park(leg: Leg, slot: number, route: Route): boolean {
    this.timetable.edit(leg, slot, route);
    return !leg.next || this.reconnect(leg.next);
  }

  erase(leg: Leg): boolean {
    return this.park(leg, leg.slot, NO_ROUTE);
  }

  /** Gives a new route to a leg whose block has been left somewhere else. */
  reconnect(leg: Leg): boolean {
    if (leg.from === leg.route[0].from) return true;
    if (leg.from === leg.to) return this.erase(leg);
    return this.send(leg, leg.slot, leg.to) || (!leg.next && leg.block.worth === 0 && this.erase(leg));
  }

  /** Whether the floor allows a loss of so many points. */
  canLose(points: number): boolean {
    return this.timetable.score - points >= this.floor;
  }

  /** The single move, to anywhere new, after which the block is least in the way until its next leg. */
  pushAside(leg: Leg, slot: number): boolean {
    const { history, dependencies } = this.timetable;
    const { from, next } = leg;
    let best = NOWHERE;
    let bestRank = MAX_CROSSINGS * FAULT;
    const board = history.seenBy(leg, slot);
    for (const step of STEPS) {
      if (board.isTaken(from + step)) continue;
      const end = board.slide(from, step);
      for (const to of end === from + step ? [end] : [from + step, end]) {
        const drops = this.puzzle.isHole(to);
        if (to === leg.to || (drops && next)) continue;
        const rank = drops ? 0 : this.ranked(dependencies.collect(to, slot, next?.slot ?? this.legs.end, []).length);
        if (rank < bestRank) [best, bestRank] = [to, rank];
      }
    }
    return best !== NOWHERE && this.park(leg, slot, [this.puzzle.move(from, best)]);
  }

  /** A park of up to `moves` random moves. */
  wander(leg: Leg, slot: number, moves: number): boolean {
    const route: Move[] = [];
    let cell = leg.from;
    const board = this.timetable.history.seenBy(leg, slot);
    for (let tries = 2 * moves; tries > 0 && route.length < moves; tries--) {
      const step = STEPS[this.random.below(4)];
      if (board.isTaken(cell + step)) continue;
      const to = this.random.bits() < 0 ? cell + step : board.slide(cell, step);
      if (this.puzzle.isHole(to)) continue;
      route.push(this.puzzle.move(cell, to));
      cell = to;
    }
    return cell !== leg.from && cell !== leg.to && this.park(leg, slot, route);
  }

  /** A drop in one or two moves that is nearly possible, leaving it to the repair to clear the way. */
  forceDrop(leg: Leg, slot: number): boolean {
    const affordable = this.affordableMoves(leg, slot, NOWHERE);
    if (affordable === 0) return false;
    const presentCorner = slot === leg.slot && leg.moves > 0 ? leg.route[0].to : NOWHERE;
    const { puzzle } = this;
    const board = this.timetable.history.seenBy(leg, slot);
    let best: Move | undefined;
    let bestRank = (MAX_OBSTACLES + 1) * FAULT;
    for (let axis = 0; axis < 2; axis++) {
      const line = axis === 0 ? rowOf(leg.from) : columnLine(leg.from);
      for (const exit of this.router.exits[line]) {
        const isStraight = exit.from === leg.from;
        if (!isStraight && affordable < 2) continue;
        // A straight drop is a turn shorter, which pays for one obstacle.
        let obstacles = countOnes(board.faults(exit)) - (isStraight ? 1 : 0);
        if (obstacles > MAX_OBSTACLES || (isStraight ? exit.to : exit.from) === presentCorner) continue;
        if (!isStraight) {
          const approach = puzzle.move(leg.from, exit.from);
          obstacles += countOnes(board.faults(approach));
          if (obstacles > MAX_OBSTACLES || (approach.path & puzzle.holeMasks[line]) !== 0) continue;
        }
        const rank = this.ranked(obstacles);
        if (rank < bestRank) [best, bestRank] = [exit, rank];
      }
    }
    return best !== undefined &&
      this.impose(leg, slot, best.from === leg.from ? [best] : [puzzle.move(leg.from, best.from), best]);
  }

  private affordableMoves(leg: Leg, slot: number, goal: number): number {
    return this.timetable.scores.affordableMoves(leg, slot, goal === NOWHERE ? leg.block.worth : 0, this.floor);
  }

  private ranked(faults: number): number {
    return faults * FAULT + (this.random.bits() & NOISE_MASK);
  }
}
