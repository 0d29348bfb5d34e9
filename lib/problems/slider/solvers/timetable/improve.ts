/** Simulated annealing over a whole game. */
import type { Budget } from "../../../../kit/budget.ts";
import { parameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { reportProgress } from "../../../../kit/report.ts";
import { Annealer } from "../../../../search/anneal.ts";
import type { Game } from "../game.ts";
import { Neighbourhood } from "./neighbourhood.ts";
import { kick } from "./perturbation.ts";
import { Router } from "./router.ts";
import { Timetable } from "./timetable.ts";

/** Temperatures, as shares of all blocks' worth, which is the price of the first turn. */
const START_TEMPERATURE = parameter("start_heat", 0.2, 0.02, 1);
const MIDDLE_TEMPERATURE = parameter("middle_heat", 0.01, 0.002, 0.05);
const FIRST_KICK_TEMPERATURE = parameter("first_kick_heat", 0.12, 0.005, 0.5);
const LAST_KICK_TEMPERATURE = parameter("last_kick_heat", 0.003, 0.0002, 0.02);
const ORDER_TEMPERATURE = 0.02;
/** In points. Swapping two legs changes the score by 1 or more. */
const END_TEMPERATURE = 0.25;

/** The share of the remaining time that each phase takes. */
const SHAPING_SHARE = parameter("shaping_share", 0.3, 0.02, 0.8);
const KICKING_SHARE = 0.88;
/** The share of a shaping run that is spent below the middle temperature, where only the order still changes. */
const SETTLING_SHARE = 0.25;

/** Shaping is split into as many runs as can have this long each. */
const SECONDS_PER_BLOCK = parameter("seconds_per_block", 0.002, 0.0002, 0.05);
const MAX_RUNS = 16;

/** After this many changes the legs have bunched up, and are spread over the slots again. */
const CHANGES_PER_SPREAD = 16384;

/** Shapes a game with single changes, refines the best one with kicks, and settles its order. */
export function improve(start: Game, budget: Budget, random: Random): { best: Game; changes: number } {
  const { totalWorth, blocks } = start.puzzle;
  if (totalWorth === 0) return { best: start, changes: 0 };
  const router = new Router(start.puzzle, random);
  let best = start;
  let changes = 0;

  function anneal(game: Game, share: Budget, startTemperature: number, endTemperature: number, change = single): Game {
    const annealer = new Annealer(share, random, startTemperature, endTemperature);
    while (!share.expired()) {
      const neighbourhood = new Neighbourhood(new Timetable(game), router, random);
      while (neighbourhood.tried < CHANGES_PER_SPREAD && annealer.step(neighbourhood.takeWork())) {
        change(neighbourhood, Math.floor(annealer.tolerance()));
        neighbourhood.timetable.commit();
      }
      changes += neighbourhood.tried;
      game = neighbourhood.timetable.toGame();
      if (game.score > best.score) best = game;
      reportProgress("annealing", best.score);
    }
    return game;
  }

  // Shaping reheats the game as often as there is time for: the runs differ in which lines they dig first.
  const shaping = budget.share(SHAPING_SHARE);
  const affordable = Math.floor(Math.min(MAX_RUNS, shaping.remaining() / (SECONDS_PER_BLOCK * blocks.length)));
  const middleTemperature = Math.max(END_TEMPERATURE, MIDDLE_TEMPERATURE * totalWorth);
  for (let runs = Math.max(1, affordable), game = start; runs > 0; runs--) {
    const run = shaping.share(1 / runs);
    game = anneal(game, run.share(1 - SETTLING_SHARE), START_TEMPERATURE * totalWorth, middleTemperature);
    game = anneal(game, run.rest(), middleTemperature, END_TEMPERATURE);
  }
  // Kicks leave the order warm, so their game can be compared with the shaped one only once it has settled too.
  const kicking = budget.share(KICKING_SHARE);
  const kicked = anneal(best, kicking, FIRST_KICK_TEMPERATURE * totalWorth, LAST_KICK_TEMPERATURE * totalWorth, kick);
  anneal(kicked, budget.rest(), Math.max(1, ORDER_TEMPERATURE * totalWorth), END_TEMPERATURE);
  return { best, changes };
}

function single(neighbourhood: Neighbourhood, tolerance: number): void {
  neighbourhood.tryAt(neighbourhood.random.below(neighbourhood.timetable.legs.end), tolerance);
}
