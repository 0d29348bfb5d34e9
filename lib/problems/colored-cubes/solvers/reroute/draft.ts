import type { int } from "../../../../host/numbers.ts";
import { intParameter, parameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { type Plan, undoing } from "../plan.ts";
import { AWKWARD, DETOUR_PRICE, Difficulties, EASY, STUCK } from "./difficulties.ts";
import { liftGroup } from "./group.ts";
import { Preference } from "./router.ts";
import type { Workbench } from "./workbench.ts";

/** The most cubes that a group may evict in all. */
const MOST_EVICTIONS = intParameter("most_evictions", 28, 0, 50);
/** No cube is evicted while this many others are still to be put back. */
const MOST_WAITING = intParameter("most_waiting", 2, 1, 6);
/** What a cube's price rises by once it is back, so that two cubes do not evict each other in turn. */
const RETURN_PRICE = 15;
/** The share of groups that get tidy routes. */
const TIDY_SHARE = parameter("tidy_share", 0.25, 0, 1);
/** The share of groups whose routes keep away from the middle of the crowd. */
const OUTWARD_SHARE = parameter("outward_share", 0.6, 0, 1);
/** What a detour into the crowd costs more than one that leaves it. */
const CROWD_TOLL = intParameter("crowd_toll", 5, 0, 20);

/** The plan that annealing changes. It is valid between calls. */
export class Draft {
  /** Whether the plan leads from the targets to the starts. */
  backwards = false;
  /** By cube. */
  detours: number[];
  private readonly difficulties: Difficulties;

  constructor(private readonly bench: Workbench, public plan: Plan, private readonly random: Random) {
    const { puzzle } = bench;
    this.difficulties = new Difficulties(puzzle.cubes);
    const moves = puzzle.starts.map(() => 0);
    for (const { cube } of plan) moves[cube]++;
    this.detours = moves.map((count, cube) => (count - puzzle.distances[cube]) >> 1);
  }

  /**
   * Gives a group new routes if they make at most `tolerance` more detours than the old. A route may evict a cube, which
   * is put back next: an ejection chain. Requires a detour.
   */
  reroute(tolerance: number): void {
    const { bench, difficulties, random } = this;
    const tidy = random.fraction() < TIDY_SHARE;
    const preference = random.fraction() < OUTWARD_SHARE ? Preference.OUTWARD : random.below(Preference.OUTWARD);
    const prices = difficulties.drawPrices(random);
    const detours = this.detours.slice();
    let { plan } = this;
    bench.lifted.fill(0);
    const waiting = liftGroup(bench, plan, detours, random);
    let allowance: int = waiting.reduce((sum, cube) => sum + detours[cube], tolerance);
    for (let evictions = 0, cube = waiting.pop(); cube !== undefined; cube = waiting.pop()) {
      const mostEvicted = evictions < MOST_EVICTIONS && waiting.length < MOST_WAITING ? 1 : 0;
      const terms = { allowance, mostEvicted, detourPrice: DETOUR_PRICE, toll: CROWD_TOLL, prices, tidy, preference };
      const routing = bench.putBack(cube, plan, terms);
      if (!routing) return difficulties.record(cube, STUCK);
      difficulties.record(cube, routing.evicted.length > 0 || routing.detours > detours[cube] ? AWKWARD : EASY);
      plan = routing.plan;
      detours[cube] = routing.detours;
      allowance -= routing.detours;
      prices[cube] += RETURN_PRICE;
      for (const victim of routing.evicted) {
        waiting.push(victim);
        allowance += detours[victim];
        evictions++;
      }
    }
    [this.plan, this.detours] = [plan, detours];
  }

  /** Turns the plan and the puzzle around. */
  reverse(): void {
    this.plan = undoing(this.plan);
    this.bench.puzzle = this.bench.puzzle.reversed();
    this.backwards = !this.backwards;
  }
}
