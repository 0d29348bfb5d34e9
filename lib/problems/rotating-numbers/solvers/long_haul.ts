/**
 * `long-haul`: a few large turns carry the tiles most of the way, and small turns do the rest.
 * docs/rotating-numbers.md explains the phases.
 *
 * @module
 */
// podium: unchecked
import type { int } from "../../../host/numbers.ts";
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
  const exact = puzzle.size <= EXACT_SIZE;
  const share = exact ? Math.min(1, EXACT_BEAM_SECONDS / (budget.remaining() + 1e-9)) : 1;
  const known = bestAttempt(puzzle, budget.share(share), random);
  if (!exact) return known;
  reportProgress("proving", known.score());
  const optimal = solveExactly(puzzle, known, budget);
  if (optimal) reportData("optimal", 1);
  return optimal ?? known;
}

/** Makes an attempt on as many mirror images of the puzzle as there is time for. */
function bestAttempt(puzzle: Plan, budget: Budget, random: Random): Plan {
  if (puzzle.distance() === 0) return puzzle;
  const cells = puzzle.cells.length;
  const attempts: int = Math.floor(Math.max(1, Math.min(SYMMETRIES, budget.remaining() / ATTEMPT_SECONDS / cells)));
  const settler = new Settler(puzzle.size, budget.remaining() / attempts);
  let best = puzzle;

  /** The four phases. They aim to end within `share`, and take more of the budget only to finish. */
  function attempt(plan: Plan, share: Budget): Plan {
    const report = (phase: string) => reportProgress(phase, Math.min(best.score(), plan.score()));
    const travel = share.share(1 - Math.min(MAX_RESERVED, SETTLE_SECONDS * cells / (share.remaining() + 1e-9)));
    if (plan.size >= HAUL_SIZE && share.remaining() > HAUL_SECONDS * cells) {
      report("planning the haul");
      const haul = planHaul(plan, travel.share(HAUL_SHARE), random);
      report("gathering");
      gather(plan, haul, travel, GATHER_SHARE, random);
      plan.playAll(haul);
    }
    const ends = new Ends(plan);
    report("delivering");
    if (plan.size >= DELIVER_SIZE) deliver(ends, travel.share(DELIVER_SHARE), budget, random);
    report("settling");
    settler.settle(ends, share, budget);
    return ends.joined();
  }

  for (let symmetry = 0; symmetry < attempts; symmetry++) {
    const image = attempt(mirrored(puzzle, symmetry), budget.share(1 / (attempts - symmetry)));
    // An attempt that ran out of time may end with turns that only a finished one would have repaid.
    best = best.orCheaper(puzzle.bestPrefixOf(unmirrored(image, puzzle, symmetry)));
  }
  return best;
}

if (import.meta.main) {
  const budget = Budget.start(LIMIT_SECONDS);
  solve(Plan.read(new Reader()), budget, Random.start()).answer().flush();
}
