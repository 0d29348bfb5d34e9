import type { float } from "../host/numbers.ts";

/** How much of the measured speed is remembered from one layer to the next. */
const MEMORY = 0.9;
/** What a state is taken to cost until one has been timed. */
const GUESSED_SECONDS = 1e-6;

/** The speed of a beam, as an exponential moving average, so that the width follows a machine that slows down. */
export class Pace {
  private seconds: float = 0;
  private states: float = 0;

  /** Notes that a layer of `states` took `seconds`. */
  record(states: float, seconds: float): void {
    this.seconds = MEMORY * this.seconds + seconds;
    this.states = MEMORY * this.states + states;
  }

  /** How many states can be expanded in `seconds`. */
  statesIn(seconds: float): float {
    return this.states === 0 ? seconds / GUESSED_SECONDS : seconds * this.states / (this.seconds + 1e-9);
  }
}
