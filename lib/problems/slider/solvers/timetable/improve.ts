import { type float, toInt } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import { parameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { reportProgress } from "../../../../kit/report.ts";
import { Annealer } from "../../../../search/anneal.ts";
import { Game } from "../_game.ts";
import { Neighbourhood } from "./neighbourhood.ts";
import { Perturbation } from "./perturbation.ts";
import { Timetable } from "./timetable.ts";

/** Temperatures, as shares of all blocks' worth, which is the price of the first turn. */
const START_TEMPERATURE = parameter("start_heat", 0.2, 0.02, 1);
const MIDDLE_TEMPERATURE = parameter("middle_heat", 0.01, 0.002, 0.05);
const FIRST_KICK_TEMPERATURE = parameter("first_kick_heat", 0.12, 0.005, 0.5);
const LAST_KICK_TEMPERATURE = parameter("last_kick_heat", 0.003, 0.0002, 0.02);
/** The temperatures in points between which the order settles: swapping two legs changes the score by 1 or more. */
const ORDER_TEMPERATURE = 3;
const END_TEMPERATURE = 0.25;

/** The share of the remaining time that each phase takes. */
const SHAPING_SHARE = parameter("shaping_share", 0.3, 0.02, 0.8);
const KICKING_SHARE = 0.96;
/** The share of a shaping run that is spent below the middle temperature, where only the order still changes. */
const SETTLING_SHARE = 0.25;

/** Shaping is split into as many runs as can have this long each. */
const SECONDS_PER_BLOCK = parameter("seconds_per_block", 0.002, 0.0002, 0.05);
const MAX_RUNS = 16;

/** After this many changes the legs have bunched up, and are spread over the slots again. */
const CHANGES_PER_SPREAD = 16384;

/** Simulated annealing over a whole game. */
export class Improver {
  readonly neighbourhood: Neighbourhood;

  private readonly best: Game;
  private readonly current: Game;
  private readonly random: Random;
  private readonly timetable: Timetable;
  private readonly perturbation: Perturbation;

  /** Starts from `best`, and writes each better game into it. */
  constructor(best: Game, random: Random) {
    this.best = best;
    this.current = new Game(best.puzzle);
    this.random = random;
    this.timetable = new Timetable(best.puzzle);
    this.neighbourhood = new Neighbourhood(this.timetable, random);
    this.perturbation = new Perturbation(this.timetable, this.neighbourhood, random);
    this.timetable.load(best);
  }

  /** Shapes the game with single changes, refines the best one with kicks, and settles its order. */
  improve(budget: Budget): void {
    const worth = this.best.puzzle.totalWorth;
    if (worth === 0) return;
    this.shape(budget.share(SHAPING_SHARE), worth);
    this.timetable.load(this.best);
    this.anneal(budget.share(KICKING_SHARE), FIRST_KICK_TEMPERATURE * worth, LAST_KICK_TEMPERATURE * worth, true);
    this.timetable.load(this.best);
    this.anneal(budget.rest(), ORDER_TEMPERATURE, END_TEMPERATURE, false);
  }

  /** Melts the game and cools it, several times if there is time: runs differ in which lines they dig first. */
  private shape(budget: Budget, worth: float): void {
    const affordable = budget.remaining() / (SECONDS_PER_BLOCK * this.best.puzzle.blocks.length);
    const middleTemperature = Math.max(END_TEMPERATURE, MIDDLE_TEMPERATURE * worth);
    for (let runs = Math.max(1, toInt(Math.min(MAX_RUNS, affordable))); runs > 0; runs--) {
      const run = budget.share(1 / runs);
      this.anneal(run.share(1 - SETTLING_SHARE), START_TEMPERATURE * worth, middleTemperature, false);
      this.anneal(run.rest(), middleTemperature, END_TEMPERATURE, false);
    }
  }

  /** Each step is one change, or with `kicks` one kick. */
  private anneal(budget: Budget, startTemperature: float, endTemperature: float, kicks: boolean): void {
    const { timetable, neighbourhood } = this;
    const annealer = new Annealer(budget, this.random, startTemperature, endTemperature);
    let nextSpread = neighbourhood.tried + CHANGES_PER_SPREAD;
    while (annealer.step(neighbourhood.takeWork())) {
      const tolerance = toInt(annealer.tolerance());
      if (kicks) this.perturbation.kick(tolerance);
      else neighbourhood.tryAt(this.random.below(timetable.legs.end), tolerance);
      timetable.commit();
      if (neighbourhood.tried < nextSpread) continue;
      nextSpread += CHANGES_PER_SPREAD;
      this.record();
      timetable.load(this.current);
    }
    this.record();
  }

  private record(): void {
    this.timetable.save(this.current);
    if (this.current.score <= this.best.score) return;
    this.best.copy(this.current);
    reportProgress("annealing", this.best.score);
  }
}
