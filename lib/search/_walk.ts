/** An array or a typed array of numbers. */
type Numbers = { [index: number]: number };

/** One step of annealing, as a move sees it. */
export interface Step {
  /** The largest loss that will be accepted. A costly evaluation can stop once it is passed. */
  readonly tolerance: number;
  /** Whether to keep a change that makes the score worse by `loss` (negative for a gain). */
  accepts(loss: number): boolean;
  /** Sets `array[index]`, and undoes that unless the change is then accepted. */
  set(array: Numbers, index: number, value: number): void;
}

/** The annealer's account of the state. Its cost is the score, negated if higher is better. */
export class Walk implements Step {
  tolerance = 0;
  accepted = 0;
  /** The cost of the state that was saved last. */
  savedCost = Infinity;
  savesLeft = 0;
  /** Whether the state must be saved before the next step. */
  saveDue = false;
  /** While it is set, no change for the worse is accepted, and their losses are put here. */
  losses: number[] | undefined;
  /** The number of writes that wait for a ruling. */
  writes = 0;
  private readonly arrays: Numbers[] = [];
  private readonly indexes: number[] = [];
  private readonly oldValues: number[] = [];

  constructor(public cost: number) {}

  accepts(loss: number): boolean {
    if (!(loss <= this.tolerance) || (loss > 0 && this.holdsBack(loss))) {
      // The test keeps V8 from spending its inlining on a call that many puzzles never need.
      if (this.writes > 0) this.undo();
      return false;
    }
    this.cost += loss;
    this.accepted++;
    this.writes = 0;
    return true;
  }

  set(array: Numbers, index: number, value: number): void {
    const write = this.writes++;
    this.arrays[write] = array;
    this.indexes[write] = index;
    this.oldValues[write] = array[index];
    array[index] = value;
  }

  /** Takes back the writes that were not accepted. */
  undo(): void {
    while (this.writes > 0) {
      const write = --this.writes;
      this.arrays[write][this.indexes[write]] = this.oldValues[write];
    }
  }

  /**
   * The best state is saved only as the walk is about to leave it. The move may have changed the state already, so it
   * is refused, and the state is saved once the move has put it back.
   */
  private holdsBack(loss: number): boolean {
    if (this.losses) {
      if (loss < Infinity) this.losses.push(loss);
      return true;
    }
    this.saveDue = this.cost < this.savedCost && this.savesLeft >= 1;
    return this.saveDue;
  }
}
