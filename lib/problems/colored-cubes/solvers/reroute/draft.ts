import type { int } from "../../../../host/numbers.ts";
import { intParameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { moverOf, type Plan } from "../plan.ts";
import { distance, type Puzzle } from "../puzzle.ts";
import { Group } from "./group.ts";
import { DETOUR_PRICE, HIGHEST_PRICE, NO_ROUTE } from "./router.ts";
import type { Workbench } from "./workbench.ts";

/** The most cubes that a group may evict in all. */
const MOST_EVICTIONS = intParameter("most_evictions", 20, 0, 20);
/** No cube is evicted while this many others are still to be put back. */
const MOST_WAITING = intParameter("most_waiting", 3, 1, 6);
const MOST_EVICTED_AT_ONCE = 2;
/** An eviction costs a random amount from this to the price of a detour. */
const LOWEST_PRICE = 2;

/** The plan that annealing changes. It is valid between calls. */
export class Draft {
  plan: Plan;
  /** Whether the plan leads from the targets to the starts. */
  backwards: boolean = false;
  /** By cube. */
  readonly detours: Int32Array;
  private spare: Plan;
  private opposite: Puzzle;
  private readonly bench: Workbench;
  private readonly group: Group;
  private readonly random: Random;
  private readonly totalDistance: int;
  /** By cube, for the group being put back. */
  private readonly newDetours: Int32Array;

  constructor(bench: Workbench, plan: Plan, random: Random) {
    this.plan = bench.newPlan();
    this.spare = bench.newPlan();
    this.opposite = bench.puzzle.reversed();
    this.bench = bench;
    this.random = random;
    this.group = new Group(bench, random);
    this.totalDistance = bench.puzzle.totalDistance();
    this.detours = countDetours(bench.puzzle, plan);
    this.newDetours = new Int32Array(bench.puzzle.cubes);
    this.plan.copy(plan, false);
  }

  /** Gives a group new routes if they make at most `tolerance` more detours than the old. Requires a detour. */
  reroute(tolerance: int): void {
    const { group, bench } = this;
    const prices = bench.router.prices;
    for (let cube = 0; cube < prices.length; cube++) prices[cube] = this.random.between(LOWEST_PRICE, DETOUR_PRICE);
    const members = group.lift(this.plan, this.detours);
    let allowance = Math.min(tolerance, bench.room - ((this.plan.length - this.totalDistance) >> 1));
    for (const cube of members) allowance += this.detours[cube];
    const largest = members.length + MOST_EVICTIONS;
    for (let placed = 0; placed < members.length; placed++) {
      const cube = members[placed];
      const waiting = members.length - placed - 1;
      const mostEvicted = Math.min(MOST_EVICTED_AT_ONCE, largest - members.length, MOST_WAITING - waiting);
      const detours = bench.putBack(cube, allowance, placed === 0 ? this.plan : this.spare, this.spare, mostEvicted);
      if (detours === NO_ROUTE) return group.drop();
      this.newDetours[cube] = detours;
      allowance -= detours;
      prices[cube] = HIGHEST_PRICE + 1;
      for (const evicted of bench.router.evicted()) {
        group.add(evicted);
        allowance += this.detours[evicted];
      }
    }
    for (const cube of members) this.detours[cube] = this.newDetours[cube];
    this.adoptSpare();
  }

  /** Turns the plan and the puzzle around. */
  reverse(): void {
    this.spare.copy(this.plan, true);
    this.adoptSpare();
    [this.bench.puzzle, this.opposite] = [this.opposite, this.bench.puzzle];
    this.backwards = !this.backwards;
  }

  private adoptSpare(): void {
    [this.plan, this.spare] = [this.spare, this.plan];
  }
}

function countDetours(puzzle: Puzzle, plan: Plan): Int32Array {
  const counts = new Int32Array(puzzle.cubes);
  for (let i = 0; i < plan.length; i++) counts[moverOf(plan.moves[i])]++;
  return counts.map((moves, cube) => (moves - distance(puzzle.starts[cube], puzzle.targets[cube])) >> 1);
}
