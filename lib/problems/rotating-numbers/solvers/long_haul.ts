/**
 * `long-haul`: a few large turns carry the tiles most of the way, and small turns do the rest.
 * docs/rotating-numbers.md explains the phases.
 *
 * @module
 */
import { Budget } from "../../../kit/budget.ts";
import { intParameter, parameter } from "../../../kit/parameter.ts";
import { Random } from "../../../kit/random.ts";
import { Reader } from "../../../kit/reader.ts";
import { reportData, reportProgress } from "../../../kit/report.ts";
import { clamp, type Turn } from "./grid.ts";
import { deliver } from "./long_haul/deliver.ts";
import { Ends } from "./long_haul/ends.ts";
import { EXACT_SIZE, solveExactly } from "./long_haul/exact.ts";
import { gather } from "./long_haul/gather.ts";
import { hasTimeToHaul, planHaul } from "./long_haul/haul.ts";
import { settle } from "./long_haul/settle.ts";
import { mirrored, SYMMETRIES, unmirrored, upright } from "./long_haul/symmetry.ts";
import { LIMIT_SECONDS, Plan } from "./plan.ts";

/** The smallest boards that gain from large turns, and from annealing before the beam search. */
const HAUL_SIZE = intParameter("haul_size", 9, 7, 20);
const DELIVER_SIZE = intParameter("deliver_size", 9, 5, 11);
/** From this side up, the answer grows from both ends. */
const BOTH_ENDS_SIZE = intParameter("both_ends_size", 9, 4, 20);
/** Beyond this much time per cell, another attempt gains more than a longer one. */
const ATTEMPT_SECONDS = parameter("attempt_seconds", 0.03, 0.005, 0.2);
/** Each phase's greatest share of the time that is left when it starts. Settling gets the rest. */
const HAUL_SHARE = parameter("haul_share", 0.3, 0.02, 0.4);
const GATHER_SHARE = parameter("gather_share", 0.35, 0.1, 0.7);
const DELIVER_SHARE = parameter("deliver_share", 0.3, 0.1, 0.7);
/** Only the beam search gains much from more time than this: per N⁴ to plan the haul, and in all per cell to anneal. */
const AMPLE_HAUL_SECONDS = 4e-6;
const AMPLE_SECONDS = parameter("ample_seconds", 1e-3, 1e-4, 1e-2);
/** On the smallest board the beam search gets this long, and the exact search the rest. */
const EXACT_BEAM_SECONDS = 1;

/** The best plan found for `given`, which is left as it is. */
export function solve(given: Plan, budget: Budget, random: Random): Plan {
  const puzzle = upright(given);
  if (puzzle.size > EXACT_SIZE) return bestAttempt(puzzle, budget, random);
  const known = bestAttempt(puzzle, budget.share(Math.min(1, EXACT_BEAM_SECONDS / budget.remaining())), random);
  reportProgress("proving", known.score());
  const optimal = solveExactly(puzzle, known, budget);
  if (optimal) reportData("optimal", 1);
  return optimal ?? known;
}

/** Makes an attempt on as many mirror images of the puzzle as there is time for. */
function bestAttempt(puzzle: Plan, budget: Budget, random: Random): Plan {
  if (puzzle.distance() === 0) return puzzle;
  const { size, cells } = puzzle;
  const isHurried = size >= HAUL_SIZE && !hasTimeToHaul(puzzle, budget);
  let best = puzzle;

  /** The four phases, which change `plan`. They aim to end within `share`, and take more of the budget only to finish. */
  function attempt(plan: Plan, share: Budget): Turn[] {
    const report = (phase: string) => reportProgress(phase, Math.min(best.score(), plan.score()));
    const secondsPerCell = share.remaining() / cells.length;
    const annealing = Math.min(1, Math.sqrt(AMPLE_SECONDS / secondsPerCell));
    if (size >= HAUL_SIZE && !isHurried) {
      report("planning the haul");
      const haulShare = Math.min(HAUL_SHARE, AMPLE_HAUL_SECONDS * cells.length / secondsPerCell);
      const haul = planHaul(plan, share.share(haulShare), random);
      report("gathering");
      plan.play([...gather(plan, haul, share, annealing * GATHER_SHARE, random), ...haul]);
    }
    // Should the gap stay open, long journeys at the finish would scatter every tile that is left in it.
    const ends = new Ends(plan, size >= BOTH_ENDS_SIZE && !isHurried ? 2 : 1);
    report("delivering");
    if (size >= DELIVER_SIZE) deliver(ends, share, annealing * DELIVER_SHARE, random);
    report("settling");
    settle(ends, share, budget);
    return [...plan.moves, ...ends.joined()];
  }

  const attempts = Math.floor(clamp(budget.remaining() / ATTEMPT_SECONDS / cells.length, 1, SYMMETRIES.length));
  SYMMETRIES.slice(0, attempts).forEach((symmetry, i) => {
    const turns = attempt(mirrored(puzzle, symmetry), budget.share(1 / (attempts - i)));
    // An attempt that ran out of time may end with turns that only a finished one would have repaid.
    best = best.orCheaper(puzzle.afterBestOf(unmirrored(turns, size, symmetry)));
  });
  return best;
}

if (import.meta.main) {
  const budget = Budget.start(LIMIT_SECONDS);
  solve(Plan.read(new Reader()), budget, Random.start()).answer().flush();
}
