import type { int } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import { intParameter, parameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { reportProgress } from "../../../../kit/report.ts";
import { Annealer } from "../../../../search/anneal.ts";
import type { Plan } from "../plan.ts";
import { Draft } from "./draft.ts";
import { EITHER, OUTWARD, VERTICAL } from "./router.ts";
import type { Workbench } from "./workbench.ts";

/** The temperatures, in detours. */
const START_TEMPERATURE = parameter("start_heat", 0.8, 0.05, 2);
const END_TEMPERATURE = parameter("end_heat", 0.12, 0.02, 1);
/** Time is reversed after this many groups, because the router sees more ways near the start of a route. */
const GROUPS_PER_DIRECTION = 6;
/** The share of groups that get tidy routes. */
const TIDY_SHARE = parameter("tidy_share", 0.25, 0, 1);
/** The share of groups whose routes keep away from the middle of the crowd. */
const OUTWARD_SHARE = parameter("outward_share", 0.6, 0, 1);
/** What a detour into the crowd costs more than one that leaves it. */
const CROWD_TOLL = intParameter("crowd_toll", 5, 0, 20);
/** Native nanoseconds to choose a group, for `--work`. */
const NANOSECONDS_PER_GROUP = 1000;

/** Anneals `plan` by rerouting groups of cubes, until time is up or it has only `bound` moves. Returns the best seen. */
export function improve(bench: Workbench, plan: Plan, bound: int, budget: Budget, random: Random): Plan {
  const best = bench.newPlan();
  best.copy(plan, false);
  bench.lifted.fill(0);
  bench.router.toll = CROWD_TOLL;
  const draft = new Draft(bench, plan, random);
  const annealer = new Annealer(budget, random, START_TEMPERATURE, END_TEMPERATURE);
  // The annealer looks at the clock after so much work of its own, but most of the work is the workbench's.
  for (let round = 1; best.length > bound && !budget.expired() && annealer.step(NANOSECONDS_PER_GROUP); round++) {
    bench.router.tidy = random.fraction() < TIDY_SHARE;
    bench.router.preference = random.fraction() < OUTWARD_SHARE ? OUTWARD : random.between(VERTICAL, EITHER);
    draft.reroute(Math.trunc(annealer.tolerance()));
    if (draft.plan.length < best.length) {
      best.copy(draft.plan, draft.backwards);
      reportProgress("rerouting", best.length);
    }
    if (round % GROUPS_PER_DIRECTION === 0) draft.reverse();
  }
  return best;
}
