/**
 * `long-haul`: a few large turns carry the tiles most of the way, and small turns do the rest.
 * docs/rotating-numbers.md explains the phases.
 *
 * @module
 */
// podium: unchecked
import { max, min, toInt } from "../../../host/numbers.ts";
import { Budget } from "../../../kit/budget.ts";
import { intParameter, parameter } from "../../../kit/parameter.ts";
import { Random } from "../../../kit/random.ts";
import { Reader } from "../../../kit/reader.ts";
import { reportData, reportProgress } from "../../../kit/report.ts";
import { deliver } from "./long_haul/deliver.ts";
import { Ends } from "./long_haul/ends.ts";
import { EXACT_SIZE, solveExactly } from "./long_haul/exact.ts";
import { gather } from "./long_haul/gather.ts";
import { planHaul } from "./long_haul/haul.ts";
import { Settler } from "./long_haul/settle.ts";
import { mirrored, SYMMETRIES, unmirrored } from "./long_haul/symmetry.ts";
import { upright } from "./long_haul/upright.ts";
import { LIMIT_SECONDS, Plan } from "./plan.ts";

/** The smallest boards that gain from large turns, and from annealing before the beam search. */
const HAUL_SIZE = intParameter("haul_size", 9, 7, 20);
const DELIVER_SIZE = intParameter("deliver_size", 9, 5, 11);
/** With less time than this per cell, a haul would take the time that the other phases need. */
const HAUL_SECONDS = 1.3e-4;
/** Beyond this much time per cell, another attempt gains more than a longer one. */
const ATTEMPT_SECONDS = parameter("attempt_seconds", 0.03, 0.005, 0.2);
/** A very narrow beam settles badly, so this much time per cell is set aside for it, up to this share of all. */
const SETTLE_SECONDS = 1.5e-4;
const MAX_RESERVED = 0.3;
/** Each phase's share of the other time that is left when it starts. Settling gets the rest. */
const HAUL_SHARE = parameter("haul_share", 0.12, 0.02, 0.4);
const GATHER_SHARE = parameter("gather_share", 0.4, 0.1, 0.7);
const DELIVER_SHARE = parameter("deliver_share", 0.35, 0.1, 0.7);
/** On the smallest board the beam search gets this long, and the exact search the rest. */
const EXACT_BEAM_SECONDS = 1;

/** The best plan found for `given`, which is left as it is. */
export function solve(given: Plan, budget: Budget, random: Random): Plan {
  const puzzle = upright(given);
  if (puzzle.size > EXACT_SIZE) return bestAttempt(puzzle, budget, random);
  const known = bestAttempt(
    puzzle,
    budget.share(Math.min(1, EXACT_BEAM_SECONDS / (budget.remaining() + 1e-9))),
    random,
  );
  report("proving", known, known);
  const optimal = solveExactly(puzzle, known, budget);
  if (optimal) reportData("optimal", 1);
  return optimal ?? known;
}

function bestAttempt(puzzle: Plan, budget: Budget, random: Random): Plan {
  if (puzzle.distance() === 0) return puzzle;
  const affordable = budget.remaining() / ATTEMPT_SECONDS / puzzle.cells.length;
  const attempts = max(1, min(SYMMETRIES, toInt(affordable)));
  const settler = new Settler(puzzle.size, budget.remaining() / attempts);
  let best = puzzle;
  for (let symmetry = 0; symmetry < attempts; symmetry++) {
    const plan = mirrored(puzzle, symmetry);
    const ends = new Ends(plan);
    const attempt = budget.share(1 / (attempts - symmetry));
    const reserved = SETTLE_SECONDS * plan.cells.length / (attempt.remaining() + 1e-9);
    const travel = attempt.share(1 - Math.min(MAX_RESERVED, reserved));
    if (plan.size >= HAUL_SIZE && attempt.remaining() > HAUL_SECONDS * plan.cells.length) {
      report("planning the haul", best, plan);
      const haul = planHaul(plan, travel.share(HAUL_SHARE), random);
      report("gathering", best, plan);
      gather(plan, haul, travel, GATHER_SHARE, random);
      plan.playAll(haul);
    }
    report("delivering", best, plan);
    if (plan.size >= DELIVER_SIZE) deliver(ends, travel.share(DELIVER_SHARE), budget, random);
    report("settling", best, plan);
    settler.settle(ends, attempt, budget);
    best = best.orCheaper(unmirrored(ends.joined(), puzzle, symmetry));
  }
  return best;
}

function report(phase: string, best: Plan, current: Plan): void {
  reportProgress(phase, min(best.score(), current.score()));
}

if (import.meta.main) {
  const budget = Budget.start(LIMIT_SECONDS);
  solve(Plan.read(new Reader()), budget, Random.start()).written().flush();
}
