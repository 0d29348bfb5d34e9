import type { int } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import { intParameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { reportProgress } from "../../../../kit/report.ts";
import { type Plan, shorter } from "../plan.ts";
import { distance, NO_CUBE, type Puzzle, ranking } from "../puzzle.ts";
import { NO_ROUTE } from "./router.ts";
import type { Workbench } from "./workbench.ts";

/** One eviction in this many hits any cube, so that the same few cannot evict each other for ever. */
const BLIND_EVICTION_ODDS = 8;
/** Evicting usually ends soon, but now and then goes on and on. It is given up after this many failures per cube. */
const FAILURES_PER_CUBE = intParameter("failures_per_cube", 10, 0, 50);

/**
 * A plan made from an empty board, or null if time or patience runs out. Annealing seldom changes the outline
 * that the order of the cubes gives a plan. Longest way first leads to the best plans in a crowd. Reading order suits
 * cubes that pass each other in a line, so it is tried too, unless the first plan has only `bound` moves.
 */
export function firstPlan(bench: Workbench, bound: int, budget: Budget, random: Random): Plan | null {
  bench.router.tidy = true;
  const plan = routeEvicting(bench, byDistance(bench.puzzle), budget, random);
  if (plan === null || plan.length === bound) return plan;
  reportProgress("routing", plan.length);
  const other = routeInTurn(bench, ranking(bench.puzzle.starts).reverse(), budget);
  return other === null ? plan : shorter(plan, other);
}

function byDistance({ starts, targets }: Puzzle): int[] {
  return ranking(starts.map((start, cube) => distance(start, targets[cube])));
}

/** Routes the cubes in this order, and gives up if one is shut in. */
function routeInTurn(bench: Workbench, order: int[], budget: Budget): Plan | null {
  const plan = bench.newPlan();
  let room = bench.room;
  bench.lifted.fill(1);
  for (const cube of order) {
    const detours = budget.expired() ? NO_ROUTE : bench.putBack(cube, room, plan, plan);
    if (detours === NO_ROUTE) return null;
    room -= detours;
  }
  return plan;
}

/** Routes the cubes from the end of `queue`. If one is shut in, a cube in its way goes back to the queue. */
function routeEvicting(bench: Workbench, queue: int[], budget: Budget, random: Random): Plan | null {
  const plan = bench.newPlan();
  const detours = new Int32Array(queue.length);
  let patience = FAILURES_PER_CUBE * queue.length;
  let room = bench.room;
  bench.lifted.fill(1);
  for (let waiting: int = queue.length; waiting > 0;) {
    if (budget.expired()) return null;
    const cube = queue[waiting - 1];
    detours[cube] = bench.putBack(cube, room, plan, plan);
    if (detours[cube] !== NO_ROUTE) {
      room -= detours[cube];
      waiting--;
      continue;
    }
    if (patience-- === 0) return null;
    const evicted = random.below(BLIND_EVICTION_ODDS) === 0 ? random.below(queue.length) : bench.router.obstacle();
    if (evicted === NO_CUBE || bench.lifted[evicted] !== 0) continue;
    bench.lifted[evicted] = 1;
    room += detours[evicted];
    queue[waiting - 1] = evicted;
    queue[waiting++] = cube;
  }
  return plan;
}
