/**
 * Slider's default solver: a quick beam search plays a first game, and annealing rewrites it as a timetable, in which
 * any block may be dropped, pushed aside or parked as a stopper at any time. docs/slider.md describes it.
 *
 * @module
 */
import { Budget } from "../../../kit/budget.ts";
import { Random } from "../../../kit/random.ts";
import { Reader } from "../../../kit/reader.ts";
import { reportData, reportProgress } from "../../../kit/report.ts";
import type { Game } from "./game.ts";
import { dropLeftovers } from "./leftovers.ts";
import { LIMIT_SECONDS, Puzzle } from "./puzzle.ts";
import { improve } from "./timetable/improve.ts";
import { openingGame } from "./timetable/opening.ts";
import { reorder } from "./timetable/reorder.ts";

/** The share of the remaining time that each phase takes. */
const OPENING_SHARE = 0.01;
const ANNEALING_SHARE = 0.98;

/** The best game found within the budget. */
export function solve(puzzle: Puzzle, budget: Budget, random: Random): Game {
  const opening = openingGame(puzzle, budget.share(OPENING_SHARE));
  dropLeftovers(opening);
  reportProgress("beam search", opening.score);
  if (budget.expired()) return opening;
  const { best, changes } = improve(opening, budget.share(ANNEALING_SHARE), random);
  if (import.meta.main) reportData("changes", changes);
  return reorder(best, budget.rest());
}

if (import.meta.main) {
  const puzzle = new Puzzle(new Reader());
  solve(puzzle, Budget.start(LIMIT_SECONDS), Random.start()).answer().flush();
}
