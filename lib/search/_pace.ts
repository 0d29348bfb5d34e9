import { type float, type int, toFloat, toInt } from "../host/numbers.ts";
import type { Budget } from "../kit/budget.ts";

/** How much of the measured speed is remembered from one layer to the next. */
const MEMORY: float = 0.9;

/** Measures what a state of a beam costs, to find the width that a budget can afford. */
export class Pace {
  private readonly budget: Budget;
  private readonly stateNanoseconds: float;
  private remaining: float = 0;
  /** Recent time and the states expanded in it. Both fade, so that the width follows a machine that slows down. */
  private recentSeconds: float = 0;
  private recentStates: float = 0;

  constructor(budget: Budget, stateNanoseconds: float) {
    this.budget = budget;
    this.stateNanoseconds = stateNanoseconds;
    this.remaining = budget.remaining();
  }

  /** Charges for the `states` expanded since the last call, and returns the width for `layers` more, up to `most`. */
  width(states: int, layers: float, most: int): int {
    this.budget.spend(this.stateNanoseconds * toFloat(states));
    const remaining = this.budget.remaining();
    this.recentSeconds = MEMORY * this.recentSeconds + (this.remaining - remaining);
    this.recentStates = MEMORY * this.recentStates + toFloat(states);
    this.remaining = remaining;
    const affordable = remaining / Math.max(1, layers) * this.recentStates / (this.recentSeconds + 1e-9);
    return toInt(Math.min(affordable, toFloat(most)));
  }
}
