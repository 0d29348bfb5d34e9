/** One side's turns, in seconds. */
export interface Turns {
  seconds: number;
  /** The part of `seconds` in which the relay itself was running, or waiting for a processor. */
  delay: number;
}

/** The time of an interaction so far. */
export interface ClockReading {
  /** Both are counted up to the last message of either side. */
  solver: Turns;
  tester: Turns;
  /** The seconds since that message. */
  silence: number;
  /** Whether the tester spoke last. If not, the present silence may be either side's. */
  solverOwesReply: boolean;
}

/** The time of some turns, without what the relay added. */
export function ownSeconds({ seconds, delay }: Turns): number {
  return seconds - delay;
}

/** Splits the time of an interaction: the time up to each message is charged to the side that sends it. */
export class TurnClock {
  readonly #solver: Turns = { seconds: 0, delay: 0 };
  readonly #tester: Turns = { seconds: 0, delay: 0 };
  readonly #now: () => number;
  readonly #delay: () => number;
  #solverOwesReply = false;
  #lastWord: number;
  #lastDelay: number;
  #stopped = false;

  /** Both give seconds that only grow: the time, and the relay's own share of it. */
  constructor(now: () => number, delay: () => number) {
    [this.#now, this.#delay] = [now, delay];
    [this.#lastWord, this.#lastDelay] = [now(), delay()];
  }

  solverSpoke(): void {
    this.#charge(this.#solver);
  }

  testerSpoke(): void {
    this.#charge(this.#tester);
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
      solver: { ...this.#solver },
      tester: { ...this.#tester },
      silence: this.#now() - this.#lastWord,
      solverOwesReply: this.#solverOwesReply,
    };
  }

  #charge(turns: Turns): void {
    if (this.#stopped) return;
    const now = this.#now();
    const delay = this.#delay();
    turns.seconds += now - this.#lastWord;
    turns.delay += Math.min(now - this.#lastWord, delay - this.#lastDelay);
    this.#lastWord = now;
    this.#lastDelay = delay;
    this.#solverOwesReply = turns === this.#tester;
  }
}
