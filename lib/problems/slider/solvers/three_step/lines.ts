/** Step 1: simulated annealing on the order in which the blocks in line with a hole are dropped. */
import type { int } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import { IndexSet } from "../../../../kit/index_set.ts";
import type { Random } from "../../../../kit/random.ts";
import { Annealer } from "../../../../search/anneal.ts";
import type { Game } from "../game.ts";
import { CELLS, STEPS } from "../grid.ts";
import { EMPTY, type Puzzle } from "../puzzle.ts";

/** The tail of the order is left to the next step where its worth per move is under C divided by this. */
const TAIL_DIVISOR = 5;
/** A step of the annealing takes up to `MAX_RUN` operations past up to `MAX_JUMP` others. */
const MAX_RUN = 8;
const MAX_JUMP = 48;
/** In points per colour. */
const START_TEMPERATURE = 3;
const END_TEMPERATURE = 0.03;

const NANOSECONDS_PER_STEP = 60;
const NANOSECONDS_PER_OPERATION = 6;

/** The drop of a block on a *ray*, which is what a hole sees in one direction. */
interface Drop {
  readonly block: number;
  readonly worth: number;
  readonly hole: number;
  readonly ray: number;
  /** Whether the block is on another ray too. */
  readonly isShared: boolean;
}

/**
 * An order of the operations "drop the next block of this ray".
 * A block on two rays goes with the first operation to reach it, and the other takes no turn.
 */
export class LineOrder {
  readonly length: number;
  /** Ray after ray, nearest block first. An operation is an index into this. */
  private readonly drops: Drop[];
  private readonly operations: Int32Array;
  /** By block: the position of the operation that drops it. */
  private readonly dropped = new Int32Array(CELLS);
  /** A new order for the positions `first` up to `end`. */
  private readonly trial: Int32Array;
  private first = 0;
  private end = 0;
  private readonly nextOfRay: Int32Array;
  private readonly seen = new IndexSet(CELLS);

  constructor(puzzle: Puzzle) {
    const rays = puzzle.holes.flatMap((hole) => STEPS.map((step) => ({ hole, cells: puzzle.ray(hole, step) })));
    this.drops = rays.flatMap(({ hole, cells }, ray) =>
      cells.filter((cell) => puzzle.grid[cell] > EMPTY).map((block) => {
        const isShared = rays.some((other, index) => index !== ray && other.cells.includes(block));
        return { block, worth: puzzle.worth(block), hole, ray, isShared };
      })
    );
    this.length = this.end = this.drops.length;
    this.operations = Int32Array.from(this.drops.keys());
    this.trial = this.operations.slice();
    this.nextOfRay = new Int32Array(rays.length);
    this.swap();
  }

  /** What swapping the positions `first` up to `middle` with those up to `end` would gain. O(end - first). */
  trySwap(first: number, middle: number, end: number): number {
    const { drops, operations, nextOfRay, dropped, seen } = this;
    [this.first, this.end] = [first, end];
    seen.clear();
    for (let position = end - 1; position >= first; position--) {
      nextOfRay[drops[operations[position]].ray] = operations[position];
    }
    // Either order drops the same blocks in these positions, so the turns before and after them do not change.
    let gain: int = 0;
    for (let position = first, source = middle, oldTurns = 0, newTurns = 0; position < end; position++) {
      const old = drops[operations[position]];
      if (dropped[old.block] === position) gain += old.worth * oldTurns++;
      this.trial[position] = nextOfRay[drops[operations[source]].ray]++;
      const { block, worth, isShared } = drops[this.trial[position]];
      if (!isShared || (dropped[block] >= first && seen.add(block))) gain -= worth * newTurns++;
      source = source + 1 === end ? first : source + 1;
    }
    return gain;
  }

  /** Makes the swap last tried. */
  swap(): void {
    for (let position = this.end - 1; position >= this.first; position--) {
      this.operations[position] = this.trial[position];
      const { block } = this.drops[this.trial[position]];
      if (this.dropped[block] >= this.first) this.dropped[block] = position;
    }
  }

  /** The drops that take a turn, in order. */
  turns(): Drop[] {
    const drops = Array.from(this.operations, (operation) => this.drops[operation]);
    return drops.filter(({ block }, position) => this.dropped[block] === position);
  }
}

/** Drops the blocks in line with a hole. Requires a game with no moves yet. */
export function dropLines(game: Game, budget: Budget, random: Random): void {
  const { puzzle } = game;
  const order = new LineOrder(puzzle);
  const annealer = new Annealer(budget, random, START_TEMPERATURE * puzzle.colours, END_TEMPERATURE * puzzle.colours);
  for (let work = 0; order.length > 1 && annealer.step(work);) {
    const run = random.between(1, MAX_RUN);
    const jump = random.between(1, random.between(1, MAX_JUMP));
    const first = random.below(order.length - 1);
    const middle = Math.min(order.length - 1, first + (random.bits() < 0 ? run : jump));
    const end = Math.min(order.length, first + run + jump);
    if (annealer.accepts(-order.trySwap(first, middle, end))) order.swap();
    work = NANOSECONDS_PER_STEP + NANOSECONDS_PER_OPERATION * (end - first);
  }
  for (const { block, hole } of withoutPoorTail(order.turns(), puzzle)) game.play(block, hole);
}

function withoutPoorTail(drops: Drop[], puzzle: Puzzle): Drop[] {
  let length = 0;
  let tailSurplus = 0;
  drops.forEach(({ worth }, turn) => {
    tailSurplus += worth * TAIL_DIVISOR - puzzle.colours;
    if (tailSurplus >= 0) [length, tailSurplus] = [turn + 1, 0];
  });
  return drops.slice(0, length);
}
