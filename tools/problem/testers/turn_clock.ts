/** Splits the time of an interaction between its two sides: a silence belongs to the side that breaks it. In seconds. */
export class TurnClock {
  /** Whether the tester spoke last. If not, the present silence may be either side's. */
  solverOwesReply = false;
  /** The silences that the tester broke. */
  testerSeconds = 0;
  readonly #start = performance.now();
  #lastWord = 0;

  #now(): number {
    return (performance.now() - this.#start) / 1000;
  }

  solverSpoke(): void {
    this.#lastWord = this.#now();
    this.solverOwesReply = false;
  }

  testerSpoke(): void {
    const now = this.#now();
    this.testerSeconds += now - this.#lastWord;
    this.#lastWord = now;
    this.solverOwesReply = true;
  }

  /** The solver's time up to the last word of either side. */
  solverSeconds(): number {
    return this.#lastWord - this.testerSeconds;
  }

  /** How long neither has spoken. */
  silence(): number {
    return this.#now() - this.#lastWord;
  }
}
