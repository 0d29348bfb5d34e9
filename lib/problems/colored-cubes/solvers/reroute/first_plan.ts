import type { Budget } from "../../../../kit/budget.ts";
import { intParameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { reportProgress } from "../../../../kit/report.ts";
import { type Plan, shorter } from "../plan.ts";
import { ranking } from "../puzzle.ts";
import { MOST_EVICTED, PLAIN } from "./router.ts";
import type { Workbench } from "./workbench.ts";

/** What evicting a cube costs at first, and the most that this rises by each time, until it is never evicted. */
const FIRST_PRICE = 14;
const PRICE_RISE = 8;
/** One failure in this many lifts any cube, so that the same few cannot shut each other in for ever. */
const BLIND_LIFT_ODDS = 8;
/** Routing usually ends soon, but now and then goes on and on. It is given up after this many setbacks per cube. */
const FAILURES_PER_CUBE = intParameter("failures_per_cube", 10, 0, 50);

/**
 * A plan made from an empty board, unless patience runs out. That takes some milliseconds, whatever the budget.
 * Annealing seldom changes the outline that the order of the cubes gives a plan. Longest way first leads to the best
 * plans in a crowd. Reading order suits cubes that pass each other in a line, so it is tried too if there is time, unless
 * the first plan has only `bound` moves.
 */
export function firstPlan(bench: Workbench, bound: number, budget: Budget, random: Random): Plan | undefined {
  const { distances, starts, cubes } = bench.puzzle;
  const plan = routeAll(bench, ranking(distances), FAILURES_PER_CUBE * cubes, random);
  if (!plan || plan.length === bound || budget.expired()) return plan;
  reportProgress("routing", plan.length);
  return shorter(plan, routeAll(bench, ranking(starts), 0, random) ?? plan);
}

/** Routes the cubes from the end of `queue`. A cube that is evicted, or shuts another in, goes back to the queue. */
function routeAll(bench: Workbench, queue: number[], patience: number, random: Random): Plan | undefined {
  const prices = queue.map(() => FIRST_PRICE);
  const terms = { ...PLAIN, mostEvicted: patience > 0 ? MOST_EVICTED : 0, prices };
  let plan: Plan = [];
  bench.lifted.fill(1);
  for (let cube = queue.pop(); cube !== undefined; cube = queue.pop()) {
    const routing = bench.putBack(cube, plan, terms);
    patience -= routing ? routing.evicted.length : 1;
    if (patience < 0) return undefined;
    if (routing) {
      plan = routing.plan;
      for (const victim of routing.evicted) prices[victim] += random.between(1, PRICE_RISE);
      queue.push(...routing.evicted);
    } else {
      const obstacle = random.below(BLIND_LIFT_ODDS) === 0 ? random.below(prices.length) : bench.blocker();
      if (bench.lift(obstacle)) queue.push(obstacle);
      queue.push(cube);
    }
  }
  return plan;
}
