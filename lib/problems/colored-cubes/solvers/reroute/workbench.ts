import type { int } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import type { Random } from "../../../../kit/random.ts";
import { Plan } from "../plan.ts";
import type { Puzzle } from "../puzzle.ts";
import { DETOUR_PRICE, NO_ROUTE, Router } from "./router.ts";
import { Timetable } from "./timetable.ts";

/** Native nanoseconds to build a timetable and weave a plan, for `--work`. */
const NANOSECONDS_PER_MOVE = 13;
const NANOSECONDS_PER_WORD = 0.7;

/** The one operation of rerouting: cubes are lifted out of a plan, and put back one at a time. */
export class Workbench {
  /** The puzzle that plans solve. It may be swapped for its reverse. */
  puzzle: Puzzle;
  /** By cube: 1 while it is out of the plan. Its moves may still be listed there; they are ignored. */
  readonly lifted: Uint8Array;
  readonly router: Router;
  /** The most detours that a plan has room for. */
  readonly room: int;
  private readonly capacity: int;
  private readonly timetable: Timetable;
  private readonly budget: Budget;

  constructor(puzzle: Puzzle, room: int, budget: Budget, random: Random) {
    const capacity = puzzle.totalDistance() + 2 * room;
    const timetable = new Timetable(puzzle, capacity);
    this.puzzle = puzzle;
    this.lifted = new Uint8Array(puzzle.cubes);
    this.router = new Router(puzzle, timetable, random);
    this.room = room;
    this.capacity = capacity;
    this.timetable = timetable;
    this.budget = budget;
  }

  /** An empty plan with enough room. */
  newPlan(): Plan {
    return new Plan(this.capacity);
  }

  /**
   * Routes a lifted cube among the moves of `plan` with at most `allowance` detours, and writes the outcome to `result`,
   * which may be `plan` itself. Returns the detours, or `NO_ROUTE`, and then nothing has changed.
   * The route may evict up to `mostEvicted` cubes, which the caller must then lift.
   * Requires that the allowance and the detours in the plan add up to no more than `room`.
   */
  putBack(
    cube: int,
    allowance: int,
    plan: Plan,
    result: Plan,
    mostEvicted: int = 0,
    detourPrice: int = DETOUR_PRICE,
  ): int {
    this.timetable.build(this.puzzle, plan, this.lifted);
    const { starts, targets } = this.puzzle;
    const detours = this.router.search(starts[cube], targets[cube], allowance, mostEvicted, detourPrice);
    const moves = this.timetable.events;
    this.budget.spend(this.router.work + moves * (NANOSECONDS_PER_MOVE + NANOSECONDS_PER_WORD * moves / 64));
    if (detours === NO_ROUTE) return NO_ROUTE;
    this.router.weave(cube, result);
    this.lifted[cube] = 0;
    return detours;
  }
}
