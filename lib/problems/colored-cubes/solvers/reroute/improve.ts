import type { Budget } from "../../../../kit/budget.ts";
import { parameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { reportProgress } from "../../../../kit/report.ts";
import { Annealer } from "../../../../search/anneal.ts";
import { type Plan, undoing } from "../plan.ts";
import { Draft } from "./draft.ts";
import type { Workbench } from "./workbench.ts";

/** The temperatures, in detours. */
const START_TEMPERATURE = parameter("start_heat", 0.8, 0.05, 2);
const END_TEMPERATURE = parameter("end_heat", 0.12, 0.02, 1);
/** Time is reversed after this many groups, because the router sees more ways near the start of a route. */
const GROUPS_PER_DIRECTION = 6;
/** Native nanoseconds to choose a group, for `--work`. */
const NANOSECONDS_PER_GROUP = 1000;

/** Anneals `plan` by rerouting groups of cubes, until time is up or it has only `bound` moves. Returns the best seen. */
export function improve(bench: Workbench, plan: Plan, bound: number, budget: Budget, random: Random): Plan {
  let best = plan;
  const draft = new Draft(bench, plan, random);
  const annealer = new Annealer(budget, random, START_TEMPERATURE, END_TEMPERATURE);
  // The annealer looks at the clock after so much work of its own, but most of the work is the workbench's.
  for (let round = 1; best.length > bound && !budget.expired() && annealer.step(NANOSECONDS_PER_GROUP); round++) {
    draft.reroute(Math.floor(annealer.tolerance()));
    if (draft.plan.length < best.length) {
      best = draft.backwards ? undoing(draft.plan) : draft.plan;
      reportProgress("rerouting", best.length);
    }
    if (round % GROUPS_PER_DIRECTION === 0) draft.reverse();
  }
  return best;
}
