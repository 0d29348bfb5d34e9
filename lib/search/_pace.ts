import type { Budget } from "../kit/budget.ts";

/** How much of the measured speed is remembered from one layer to the next. */
const MEMORY = 0.9;
/** What a state is taken to cost until one has been timed. */
const GUESSED_SECONDS = 1e-6;
/** A layer may take this many times its even share of the time left, and always this part of it. */
const OVERRUN = 3;
const LEAST_LIMIT = 0.05;
/** Within a layer, the clock is read after about this long, or this many states. */
const LOOK_SECONDS = 2e-5;
const MAX_STRIDE = 64;

/**
 * The speed of a beam, as an exponential moving average, so that the width follows a machine that slows down. A layer
 * may be far slower than those before it, so each also has a time limit.
 */
export class Pace {
  /** How many states to handle between two looks at the clock. */
  stride = 1;
  private seconds = 0;
  private states = 0;
  private began = 0;
  private limit = 0;
  private cost = 1;

  /** Begins to time a layer, which counts as the first `cost` of the `layers` that share what is left of `budget`. */
  begin(budget: Budget, layers: number, cost = 1): void {
    this.cost = cost;
    this.stride = this.states === 0 ? 1 : Math.ceil(Math.min(MAX_STRIDE, this.statesIn(LOOK_SECONDS) / cost));
    this.began = budget.used();
    this.limit = budget.remaining() * Math.max(LEAST_LIMIT, OVERRUN / (Math.max(1, layers / cost) + OVERRUN - 1));
  }

  /** The share of its time limit that the layer has used. */
  progress(budget: Budget): number {
    return this.limit > 0 ? (budget.used() - this.began) / this.limit : 1;
  }

  /** Notes that the layer has ended, after so many states. */
  end(budget: Budget, states: number): void {
    this.seconds = MEMORY * this.seconds + budget.used() - this.began;
    this.states = MEMORY * this.states + this.cost * states;
  }

  /** The width at which `layers` more would use up `budget`. */
  width(budget: Budget, layers: number): number {
    return this.statesIn(budget.remaining() / Math.max(1, layers));
  }

  private statesIn(seconds: number): number {
    return this.states === 0 ? seconds / GUESSED_SECONDS : seconds * this.states / (this.seconds + 1e-9);
  }
}
