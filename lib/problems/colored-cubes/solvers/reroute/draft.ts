import type { int } from "../../../../host/numbers.ts";
import { intParameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { moverOf, type Plan } from "../plan.ts";
import { distance, type Puzzle } from "../puzzle.ts";
import { AWKWARD, DETOUR_COST, Difficulties, EASY, STUCK } from "./difficulties.ts";
import { Group } from "./group.ts";
import { NO_ROUTE } from "./router.ts";
import type { Workbench } from "./workbench.ts";

/** The most cubes that a group may evict in all. */
const MOST_EVICTIONS = intParameter("most_evictions", 28, 0, 50);
/** No cube is evicted while this many others are still to be put back. */
const MOST_WAITING = intParameter("most_waiting", 2, 1, 6);
/** What a cube's price rises by once it is back, so that two cubes do not evict each other in turn. */
const RETURN_PRICE = 15;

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
  private readonly difficulties: Difficulties;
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
    this.difficulties = new Difficulties(bench.puzzle.cubes);
    this.totalDistance = bench.puzzle.totalDistance();
    this.detours = countDetours(bench.puzzle, plan);
    this.newDetours = new Int32Array(bench.puzzle.cubes);
    this.plan.copy(plan, false);
  }

  /**
   * Gives a group new routes if they make at most `tolerance` more detours than the old. A route may evict a cube, which
   * is put back next: an ejection chain. Requires a detour.
   */
  reroute(tolerance: int): void {
    const { group, bench, difficulties, newDetours } = this;
    const prices = bench.router.prices;
    difficulties.drawPrices(prices, this.random);
    newDetours.set(this.detours);
    const waiting = group.lift(this.plan, this.detours);
    let allowance = Math.min(tolerance, bench.room - ((this.plan.length - this.totalDistance) >> 1));
    for (const cube of waiting) allowance += newDetours[cube];
    for (let plan = this.plan, evictions = 0; waiting.length > 0; plan = this.spare) {
      const cube = waiting[waiting.length - 1];
      const mostEvicted = evictions < MOST_EVICTIONS && waiting.length <= MOST_WAITING ? 1 : 0;
      const detours = bench.putBack(cube, allowance, plan, this.spare, mostEvicted, DETOUR_COST);
      if (detours === NO_ROUTE) {
        difficulties.record(cube, STUCK);
        return group.drop();
      }
      const evicted = bench.router.evicted();
      difficulties.record(cube, evicted.length > 0 || detours > newDetours[cube] ? AWKWARD : EASY);
      waiting.pop();
      newDetours[cube] = detours;
      allowance -= detours;
      prices[cube] += RETURN_PRICE;
      for (const victim of evicted) {
        group.add(victim);
        allowance += newDetours[victim];
        evictions++;
      }
    }
    this.detours.set(newDetours);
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
