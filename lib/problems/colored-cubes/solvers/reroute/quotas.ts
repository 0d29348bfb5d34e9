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
import { HIGHEST_PRICE, MOST_EVICTED, Preference } from "./router.ts";
import type { Workbench } from "./workbench.ts";

/** A cube's price rises by one after this many evictions. */
const EVICTIONS_PER_PRICE = 3;
/** A random amount below this is added to each price. */
const PRICE_NOISE = 3;
const TIDY_SHARE = 0.3;
/** An attempt usually succeeds soon or never. It is given up after this many routes for each cube. */
const ROUTES_PER_CUBE = intParameter("routes_per_cube", 10, 2, 100);

/** A plan in which a cube makes at most one detour for each time that it is in `detouring`, unless time runs out. */
export function meetQuotas(bench: Workbench, detouring: number[], budget: Budget, random: Random): Plan | undefined {
  const quotas = bench.puzzle.starts.map((_, cube) => detouring.filter((other) => other === cube).length);
  let plan: Plan | undefined;
  while (!plan && !budget.expired()) plan = attempt(bench, quotas, budget, random);
  return plan;
}

function attempt(bench: Workbench, quotas: number[], budget: Budget, random: Random): Plan | undefined {
  const { distances } = bench.puzzle;
  const evictions = quotas.map(() => 0);
  const queue = quotas.map((_, cube) => cube).sort((a, b) => quotas[a] - quotas[b] || distances[b] - distances[a]);
  let plan: Plan = [];
  bench.lifted.fill(1);
  for (const cube of queue) {
    if (budget.expired() || queue.length > ROUTES_PER_CUBE * quotas.length) return undefined;
    const tidy = random.fraction() < TIDY_SHARE;
    const routing = bench.putBack(cube, plan, {
      allowance: quotas[cube],
      mostEvicted: MOST_EVICTED,
      detourPrice: 0,
      toll: 0,
      prices: evictions.map((count) =>
        Math.min(HIGHEST_PRICE, 1 + Math.floor(count / EVICTIONS_PER_PRICE) + random.below(PRICE_NOISE))
      ),
      tidy,
      preference: tidy ? Preference.VERTICAL : Preference.EITHER,
    });
    if (routing) {
      plan = routing.plan;
      for (const victim of routing.evicted) {
        evictions[victim]++;
        queue.push(victim);
      }
    } else {
      const obstacle = bench.blocker();
      queue.push(cube);
      if (bench.lift(obstacle)) queue.push(obstacle);
    }
  }
  return plan;
}
