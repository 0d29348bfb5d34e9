import type { Budget } from "../../../../kit/budget.ts";
import { intParameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { reportProgress } from "../../../../kit/report.ts";
import { type Plan, shorter } from "../plan.ts";
import { ranking } from "../puzzle.ts";
import { PLAIN } from "./router.ts";
import type { Workbench } from "./workbench.ts";

/** One eviction in this many hits any cube, so that the same few cannot evict each other for ever. */
const BLIND_EVICTION_ODDS = 8;
/** Evicting usually ends soon, but now and then goes on and on. It is given up after this many failures per cube. */
const FAILURES_PER_CUBE = intParameter("failures_per_cube", 10, 0, 50);

/**
 * A plan made from an empty board, unless time or patience runs out. Annealing seldom changes the outline that the
 * order of the cubes gives a plan. Longest way first leads to the best plans in a crowd. Reading order suits cubes that
 * pass each other in a line, so it is tried too, unless the first plan has only `bound` moves.
 */
export function firstPlan(bench: Workbench, bound: number, budget: Budget, random: Random): Plan | undefined {
  const { distances, starts, cubes } = bench.puzzle;
  const plan = routeAll(bench, ranking(distances), FAILURES_PER_CUBE * cubes, budget, random);
  if (!plan || plan.length === bound) return plan;
  reportProgress("routing", plan.length);
  return shorter(plan, routeAll(bench, ranking(starts), 0, budget, random) ?? plan);
}

/** Routes the cubes from the end of `queue`. If one is shut in, a cube in its way goes back to the queue. */
function routeAll(
  bench: Workbench,
  queue: number[],
  patience: number,
  budget: Budget,
  random: Random,
): Plan | undefined {
  const { lifted } = bench;
  let plan: Plan = [];
  lifted.fill(1);
  for (let cube = queue.pop(); cube !== undefined; cube = queue.pop()) {
    if (budget.expired()) return undefined;
    const routing = bench.putBack(cube, plan, PLAIN);
    if (routing) {
      plan = routing.plan;
      continue;
    }
    if (patience-- === 0) return undefined;
    const obstacle = random.below(BLIND_EVICTION_ODDS) === 0 ? random.below(lifted.length) : bench.blocker();
    if (bench.lift(obstacle)) queue.push(obstacle);
    queue.push(cube);
  }
  return plan;
}
