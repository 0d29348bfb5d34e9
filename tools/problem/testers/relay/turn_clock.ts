/** The time of an interaction so far, in seconds. */
export interface ClockReading {
  /** The solver's time up to the last word of either side. */
  solverSeconds: number;
  testerSeconds: number;
  /** How long neither has spoken. */
  silence: number;
  /** Whether the tester spoke last. If not, the present silence may be either side's. */
  solverOwesReply: boolean;
}

/** Splits the time of an interaction: the time up to each message is charged to the side that sends it. */
export class TurnClock {
  #solverSeconds = 0;
  #testerSeconds = 0;
  #solverOwesReply = false;
  #lastWord = performance.now();
  #stopped = false;

  solverSpoke(): void {
    if (this.#stopped) return;
    this.#solverSeconds += this.#lap();
    this.#solverOwesReply = false;
  }

  testerSpoke(): void {
    if (this.#stopped) return;
    this.#testerSeconds += this.#lap();
    this.#solverOwesReply = true;
  }

  /** The end of its input is an answer to the solver, if the solver was waiting for one. */
  testerHungUp(): void {
    if (!this.#solverOwesReply) this.testerSpoke();
  }

  /** One side is gone, so from now on only the silence grows. */
  stop(): void {
    this.#stopped = true;
  }

  read(): ClockReading {
    return {
      solverSeconds: this.#solverSeconds,
      testerSeconds: this.#testerSeconds,
      silence: (performance.now() - this.#lastWord) / 1000,
      solverOwesReply: this.#solverOwesReply,
    };
  }

  #lap(): number {
    const before = this.#lastWord;
    this.#lastWord = performance.now();
    return (this.#lastWord - before) / 1000;
  }
}
