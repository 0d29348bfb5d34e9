/**
 * A whole simulated annealing, for a puzzle that supplies only its score and its kinds of move. For a loop of your own,
 * use `Annealer`.
 *
 * @module
 */
import { log } from "../host/process.ts";
import { totalWeight } from "../kit/_weights.ts";
import type { Budget } from "../kit/budget.ts";
import type { Random } from "../kit/random.ts";
import { reportData, reportProgress } from "../kit/report.ts";
import { guessTemperatures } from "./_temperatures.ts";
import { toleranceOf } from "./_tolerance.ts";
import { type Step, Walk } from "./_walk.ts";
import { Cooling } from "./cooling.ts";

export type { Step };

const STEP_NANOSECONDS = 50;
/** The clock is read, and the temperature lowered, about this often. */
const LOOK_SECONDS = 5e-5;
/** The kinds share out this many steps at a time. One kind's steps come together, which a processor predicts well. */
const ROUND_STEPS = 64;
/** The share of the budget that is spent on climbing, to guess the temperatures from its last losses. */
const SAMPLING_SHARE = 0.02;
const SAMPLES = 1000;
/** The state may be saved this often at first, and then this often on average. */
const FIRST_SAVES = 200;
const SAVES_PER_SECOND = 2000;
/** Two scores agree if they differ by less than this share, which is left for rounding. */
const ROUNDING = 1e-9;

/** One way to change the state. */
export interface MoveKind {
  name: string;
  /** How often it is tried, relative to the others. Default: 1. */
  weight?: number;
  /** Picks a change, asks `step.accepts` of its loss, and leaves the state changed only if so. It may also give up. */
  attempt(step: Step): void;
}

/** What a puzzle supplies to {@linkcode anneal}. */
export interface Annealing {
  moves: MoveKind[];
  /** The state's score, worked out in full. It is called at the start and the end. */
  score(): number;
  /** Default: `minimize`. */
  goal?: "minimize" | "maximize";
  /**
   * Copies the state, which is the best so far. It is called as the search leaves such a state, and at the end. While
   * those come faster than 2,000 a second, some are passed over.
   */
  save?: () => void;
  /** In the units of the score. One that is left out is guessed from sampled moves. */
  startTemperature?: number;
  endTemperature?: number;
  /** Whether to compare `score()` with the sum of the losses after every step, and throw if they differ. */
  check?: boolean;
  /** Whether to keep from reporting its progress and acceptance rates, as for one of many short searches. */
  quiet?: boolean;
  /** The work of one step, roughly, in native code. Only `--work` uses it. Default: 50. */
  stepNanoseconds?: number;
}

/** How an annealing went. */
export interface AnnealingResult {
  /** That of the saved state; without `save`, that of the last. */
  score: number;
  startTemperature: number;
  endTemperature: number;
  moves: { name: string; tried: number; accepted: number }[];
}

class Run {
  private readonly sign: number;
  private readonly walk: Walk;
  private readonly shares: number[];
  /** The steps that each kind is owed, which is less than one after its turn. */
  private readonly owed: Float64Array;
  private readonly tried: Float64Array;
  private readonly accepted: Float64Array;
  private stepsPerLook = 1;
  private lastLook = 0;

  constructor(private readonly puzzle: Annealing, private readonly budget: Budget, private readonly random: Random) {
    const weights = puzzle.moves.map(({ weight = 1 }) => weight);
    const total = totalWeight(weights);
    this.shares = weights.map((weight) => weight / total);
    this.owed = new Float64Array(weights.length);
    this.tried = new Float64Array(weights.length);
    this.accepted = new Float64Array(weights.length);
    this.sign = puzzle.goal === "maximize" ? -1 : 1;
    this.walk = new Walk(this.sign * puzzle.score());
    this.walk.savesLeft = FIRST_SAVES;
    if (!puzzle.save) this.walk.savedCost = -Infinity;
  }

  run(): AnnealingResult {
    const { puzzle, budget, walk } = this;
    this.lastLook = budget.used();
    const isGuessed = puzzle.startTemperature === undefined || puzzle.endTemperature === undefined;
    const guess = guessTemperatures(isGuessed ? this.sampleLosses() : []);
    const startTemperature = puzzle.startTemperature ?? Math.max(guess.start, puzzle.endTemperature ?? 0);
    const endTemperature = puzzle.endTemperature ?? Math.min(guess.end, startTemperature);
    const rest = budget.rest();
    const cooling = new Cooling(rest, startTemperature, endTemperature);
    while (!rest.expired()) {
      this.stepUntilLook(cooling.temperature());
      if (!puzzle.quiet) reportProgress("annealing", this.bestScore());
    }
    if (walk.cost < walk.savedCost) this.save();
    const moves = puzzle.moves.map(({ name }, i) => ({ name, tried: this.tried[i], accepted: this.accepted[i] }));
    const result = { score: this.bestScore(), startTemperature, endTemperature, moves };
    if (!puzzle.quiet) this.report(result, isGuessed);
    return result;
  }

  private bestScore(): number {
    const { cost, savedCost } = this.walk;
    return this.sign * (this.puzzle.save ? Math.min(cost, savedCost) : cost);
  }

  /** Climbs for a while, since the losses that matter are those near a good state, and returns the latest. */
  private sampleLosses(): number[] {
    const share = this.budget.share(SAMPLING_SHARE);
    let losses: number[] = [];
    while (!share.expired()) {
      this.walk.losses = losses;
      this.stepUntilLook(Infinity);
      if (losses.length > 2 * SAMPLES) losses = losses.slice(-SAMPLES);
    }
    this.walk.losses = undefined;
    return losses.slice(-SAMPLES);
  }

  /** Takes about `LOOK_SECONDS` of steps, however long a step turns out to be. */
  private stepUntilLook(temperature: number): void {
    const { budget, owed, shares } = this;
    for (let left = this.stepsPerLook; left > 0; left -= ROUND_STEPS) {
      for (let kind = 0; kind < shares.length; kind++) {
        owed[kind] += shares[kind] * Math.min(left, ROUND_STEPS);
        const steps = Math.floor(owed[kind]);
        owed[kind] -= steps;
        this.attempt(kind, steps, temperature);
      }
    }
    budget.spend(this.stepsPerLook * Math.max(1, this.puzzle.stepNanoseconds ?? STEP_NANOSECONDS));
    const seconds = budget.used() - this.lastLook;
    this.lastLook += seconds;
    this.walk.savesLeft += SAVES_PER_SECOND * seconds;
    this.stepsPerLook = Math.ceil(this.stepsPerLook * Math.min(2, LOOK_SECONDS / (seconds + 1e-9)));
  }

  private attempt(kind: number, steps: number, temperature: number): void {
    const { walk } = this;
    const move = this.puzzle.moves[kind];
    const isChecked = this.puzzle.check === true;
    walk.accepted = 0;
    // For so few steps, the high bits of a congruential generator are random enough, and far quicker.
    for (let i = 0, bits = this.random.bits(); i < steps; i++, bits = (Math.imul(bits, 1664525) + 1013904223) | 0) {
      walk.tolerance = toleranceOf(bits, temperature);
      move.attempt(walk);
      if (walk.writes > 0 || walk.saveDue || isChecked) this.tidy(move);
    }
    this.tried[kind] += steps;
    this.accepted[kind] += walk.accepted;
  }

  /** What few steps need afterwards. It is apart so that V8 inlines the move in its place. */
  private tidy(move: MoveKind): void {
    this.walk.undo();
    if (this.puzzle.check) this.check(move);
    if (this.walk.saveDue) this.save();
  }

  private save(): void {
    const { walk } = this;
    this.puzzle.save?.();
    walk.savedCost = walk.cost;
    walk.savesLeft--;
    walk.saveDue = false;
  }

  /** How far the full score is from the one that the losses add up to; 0 if they agree. */
  private drift(): number {
    const score = this.puzzle.score();
    const drift = score - this.sign * this.walk.cost;
    return Math.abs(drift) <= ROUNDING * Math.max(1, Math.abs(score)) ? 0 : drift;
  }

  private check({ name }: MoveKind): void {
    const expected = this.sign * this.walk.cost;
    if (this.drift() !== 0) {
      throw new Error(
        `after the move "${name}", the score is ${this.puzzle.score()}, expected ${expected} by its loss`,
      );
    }
    // Rounding must not pile up.
    this.walk.cost = this.sign * this.puzzle.score();
  }

  private report({ startTemperature, endTemperature, moves }: AnnealingResult, isGuessed: boolean): void {
    for (const { name, tried, accepted } of moves) {
      if (tried > 0) reportData(`accepted_${name.split(" ").join("_")}`, Math.round(1e5 * accepted / tried) / 1e5);
    }
    if (isGuessed) {
      reportData("start_temperature", startTemperature);
      reportData("end_temperature", endTemperature);
    }
    const drift = this.drift();
    if (drift !== 0) log(`warning: the score is ${drift} away from what the losses add up to; anneal with check: true`);
  }
}

/**
 * Anneals until the budget is spent, cooling geometrically. It reports the best score as it goes, and at the end the
 * share of each kind of move that was accepted, as the figure `accepted_NAME`.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { Budget } from "podium/kit/budget.ts";
 * import { Random } from "podium/kit/random.ts";
 * import { anneal, type Step } from "podium/search/annealing.ts";
 *
 * const random = new Random(1);
 * let [x, best] = [0, 0];
 * function shift(step: Step): void {
 *   const next = x + random.between(-5, 5);
 *   if (step.accepts(Math.abs(next - 42) - Math.abs(x - 42))) x = next;
 * }
 * anneal(Budget.ofWork(1), random, {
 *   moves: [{ name: "shift", attempt: shift }],
 *   score: () => Math.abs(x - 42),
 *   save: () => best = x,
 * });
 * assertEquals(best, 42);
 * ```
 */
export function anneal(budget: Budget, random: Random, puzzle: Annealing): AnnealingResult {
  return new Run(puzzle, budget, random).run();
}
