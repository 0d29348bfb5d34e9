/**
 * Slider's default solver: a quick beam search plays a first game, and annealing rewrites it as a timetable, in which
 * any block may be dropped, pushed aside or parked as a stopper at any time. docs/slider.md describes it.
 *
 * @module
 */
// podium: no-gc
// podium: unchecked
import { Budget } from "../../../kit/budget.ts";
import { Random } from "../../../kit/random.ts";
import { Reader } from "../../../kit/reader.ts";
import { reportData, reportProgress } from "../../../kit/report.ts";
import type { Game } from "./_game.ts";
import { dropLeftovers } from "./_leftovers.ts";
import { LIMIT_SECONDS, Puzzle } from "./_puzzle.ts";
import { Improver } from "./timetable/improve.ts";
import { openingGame } from "./timetable/opening.ts";
import { reorder } from "./timetable/reorder.ts";

/** The share of the remaining time that each phase takes. */
const OPENING_SHARE = 0.01;
const ANNEALING_SHARE = 0.98;

/** The best game found within the budget. */
export function solve(puzzle: Puzzle, budget: Budget, random: Random): Game {
  const game = openingGame(puzzle, budget.share(OPENING_SHARE));
  dropLeftovers(game);
  reportProgress("beam search", game.score);
  if (budget.expired()) return game;
  const improver = new Improver(game, random);
  improver.improve(budget.share(ANNEALING_SHARE));
  reorder(game, budget.rest());
  if (import.meta.main) reportData("changes", improver.neighbourhood.tried);
  return game;
}

if (import.meta.main) {
  const puzzle = Puzzle.read(new Reader());
  solve(puzzle, Budget.start(LIMIT_SECONDS), Random.start()).answer().flush();
}
