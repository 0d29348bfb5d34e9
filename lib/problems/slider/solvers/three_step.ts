/**
 * A contestant's published method: drop the blocks in line with a hole, then those on L-shaped paths, then the rest.
 * docs/slider.md describes it.
 *
 * @module
 */
import { Budget } from "../../../kit/budget.ts";
import { Random } from "../../../kit/random.ts";
import { Reader } from "../../../kit/reader.ts";
import { reportProgress } from "../../../kit/report.ts";
import { Game } from "./game.ts";
import { dropLeftovers } from "./leftovers.ts";
import { LIMIT_SECONDS, Puzzle } from "./puzzle.ts";
import { dropAroundCorners } from "./three_step/corners.ts";
import { dropLines } from "./three_step/lines.ts";

const LINES_SHARE = 0.15;
/** Of what the first step leaves. The last step takes a few milliseconds, and runs whatever the budget. */
const CORNERS_SHARE = 0.95;

/** Plays the three steps. */
export function solve(puzzle: Puzzle, budget: Budget, random: Random): Game {
  const game = new Game(puzzle);
  dropLines(game, budget.share(LINES_SHARE), random);
  reportProgress("corners", game.score);
  dropAroundCorners(game, budget.share(CORNERS_SHARE));
  dropLeftovers(game);
  return game;
}

if (import.meta.main) {
  const puzzle = new Puzzle(new Reader());
  solve(puzzle, Budget.start(LIMIT_SECONDS), Random.start()).answer().flush();
}
