/**
 * Conflict optimisation, aimed straight at the lower bound: each cube has a quota of detours, and evicts others to keep
 * to it. A cube costs more to evict each time, so that the search does not go round in circles.
 *
 * @module
 */
import type { Budget } from "../../../../kit/budget.ts";
import { intParameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import type { Plan } from "../plan.ts";
import { distance, NO_CUBE } from "../puzzle.ts";
import { EITHER, HIGHEST_PRICE, MOST_EVICTED, NO_ROUTE, VERTICAL } from "./router.ts";
import type { Workbench } from "./workbench.ts";

/** A cube's price rises by one after this many evictions. */
const EVICTIONS_PER_PRICE = 3;
/** A random amount below this is added to each price. */
const PRICE_NOISE = 3;
const TIDY_SHARE = 0.3;
/** An attempt usually succeeds soon or never. It is given up after this many routes for each cube. */
const ROUTES_PER_CUBE = intParameter("routes_per_cube", 10, 2, 100);

/** A plan in which a cube makes at most one detour for each time that it is in `detouring`; null if time runs out. */
export function meetQuotas(bench: Workbench, detouring: number[], budget: Budget, random: Random): Plan | null {
  const quotas = Array.from(bench.lifted, (_, cube) => detouring.filter((other) => other === cube).length);
  let plan: Plan | null = null;
  while (plan === null && !budget.expired()) plan = attempt(bench, quotas, budget, random);
  return plan;
}

function attempt(bench: Workbench, quotas: number[], budget: Budget, random: Random): Plan | null {
  const { puzzle: { starts, targets }, router } = bench;
  const evictions = quotas.map(() => 0);
  const way = (cube: number) => distance(starts[cube], targets[cube]);
  const queue = quotas.map((_, cube) => cube).sort((a, b) => quotas[a] - quotas[b] || way(b) - way(a));
  const plan = bench.newPlan();
  bench.lifted.fill(1);
  for (const cube of queue) {
    if (budget.expired() || queue.length > ROUTES_PER_CUBE * quotas.length) return null;
    router.tidy = random.fraction() < TIDY_SHARE;
    router.preference = router.tidy ? VERTICAL : EITHER;
    evictions.forEach((count, other) => {
      const price = 1 + Math.floor(count / EVICTIONS_PER_PRICE) + random.below(PRICE_NOISE);
      router.prices[other] = Math.min(HIGHEST_PRICE, price);
    });
    if (bench.putBack(cube, quotas[cube], plan, plan, MOST_EVICTED, 0) !== NO_ROUTE) {
      for (const evicted of router.evicted()) {
        evictions[evicted]++;
        bench.lifted[evicted] = 1;
        queue.push(evicted);
      }
      continue;
    }
    queue.push(cube);
    const obstacle = router.obstacle();
    if (obstacle === NO_CUBE || bench.lifted[obstacle] !== 0) continue;
    bench.lifted[obstacle] = 1;
    queue.push(obstacle);
  }
  return plan;
}
