import type { Budget } from "../../../../kit/budget.ts";
import type { Random } from "../../../../kit/random.ts";
import type { Plan } from "../plan.ts";
import { NO_CUBE, type Puzzle } from "../puzzle.ts";
import { Router, type Routing, type Terms } from "./router.ts";
import { Timetable } from "./timetable.ts";

/** A timetable has room for this many more moves per cube than it needs at first. */
const SPARE_MOVES = 16;
/** Native nanoseconds to build a timetable, search it and weave a plan, for `--work`. */
const NANOSECONDS_PER_MOVE = 13;
const NANOSECONDS_PER_WORD = 0.7;
const NANOSECONDS_PER_NODE = 80;

/** The one operation of rerouting: cubes are lifted out of a plan, and put back one at a time. */
export class Workbench {
  /** By cube: 1 while it is out of the plan. Its moves may still be listed there; they are ignored. */
  readonly lifted: Uint8Array;
  private router: Router | undefined;

  /** The puzzle may be swapped for its reverse. */
  constructor(public puzzle: Puzzle, private readonly budget: Budget, private readonly random: Random) {
    this.lifted = new Uint8Array(puzzle.cubes);
  }

  /** Lifts a cube, and says whether it was in the plan. It may be `NO_CUBE`. */
  lift(cube: number): boolean {
    if (cube === NO_CUBE || this.lifted[cube]) return false;
    this.lifted[cube] = 1;
    return true;
  }

  /** Routes a lifted cube among the moves of `plan`, and lifts those that it evicts. Failing that, nothing changes. */
  putBack(cube: number, plan: Plan, terms: Terms): Routing | undefined {
    const { puzzle, lifted } = this;
    if (!this.router || plan.length > this.router.timetable.capacity) {
      const capacity = Math.max(plan.length, puzzle.totalDistance) + SPARE_MOVES * puzzle.cubes;
      this.router = new Router(puzzle, new Timetable(puzzle, capacity), this.random);
    }
    const { router } = this;
    router.timetable.build(puzzle, plan, lifted);
    const routing = router.route(cube, puzzle.starts[cube], puzzle.targets[cube], terms);
    const perMove = NANOSECONDS_PER_MOVE + NANOSECONDS_PER_WORD * plan.length / 64;
    this.budget.spend(NANOSECONDS_PER_NODE * router.size + perMove * plan.length);
    if (!routing) return undefined;
    lifted[cube] = 0;
    for (const victim of routing.evicted) lifted[victim] = 1;
    return routing;
  }

  /** After a cube could not be put back: one that stood in its way, or `NO_CUBE`. */
  blocker(): number {
    return this.router!.obstacle();
  }
}
