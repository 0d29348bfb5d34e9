/**
 * Large neighbourhood search: keeps a valid plan, lifts a few cubes out of it, and puts each back on a shortest route
 * through the gaps that the others leave. docs/colored-cubes.md describes the method.
 *
 * @module
 */
import { Budget } from "../../../kit/budget.ts";
import { Random } from "../../../kit/random.ts";
import { Reader } from "../../../kit/reader.ts";
import { lineConflicts, lowerBound } from "./bound.ts";
import { construct } from "./construction.ts";
import { answerOf, type Plan, shorter } from "./plan.ts";
import { type Puzzle, readPuzzle } from "./puzzle.ts";
import { firstPlan } from "./reroute/first_plan.ts";
import { improve } from "./reroute/improve.ts";
import { meetQuotas } from "./reroute/quotas.ts";
import { Workbench } from "./reroute/workbench.ts";

const LIMIT_SECONDS = 1;
/** In one second, a slow machine's start and exit weigh more than the budget's own reserve allows for. */
const SEARCH_SHARE = 0.94;
/** The share of the time in which to look for a plan whose only detours are those that the lines force. */
const QUOTA_SHARE = 0.7;

/** A valid plan at any budget. Returns as soon as it has one that meets the lower bound. */
export function solve(puzzle: Puzzle, budget: Budget, random: Random): Plan {
  const fallback = construct(puzzle);
  const bound = lowerBound(puzzle);
  const bench = new Workbench(puzzle, budget, random);
  const first = firstPlan(bench, bound, budget, random) ?? fallback;
  // Quotas can be met only if the lines make up the whole bound, and seldom unless they explain most detours.
  const conflicts = lineConflicts(puzzle);
  const gap = first.length - bound;
  const hopeful = gap > 0 && gap <= 2 * conflicts.length && bound === puzzle.totalDistance + 2 * conflicts.length;
  const optimal = hopeful ? meetQuotas(bench, conflicts, budget.share(QUOTA_SHARE), random) : undefined;
  return optimal ?? shorter(improve(bench, first, bound, budget.rest(), random), fallback);
}

if (import.meta.main) {
  const puzzle = readPuzzle(new Reader());
  console.log(answerOf(solve(puzzle, Budget.start(LIMIT_SECONDS).share(SEARCH_SHARE), Random.start())));
}
