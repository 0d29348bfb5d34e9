/** Step 1: simulated annealing on the order in which the blocks in line with a hole are dropped. */
import type { int } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import type { Random } from "../../../../kit/random.ts";
import { Annealer } from "../../../../search/anneal.ts";
import type { Game } from "../game.ts";
import { CELLS, NOWHERE, STEPS } from "../grid.ts";
import type { Puzzle } from "../puzzle.ts";

/** The tail of the order is left to the next step where its worth per move is under C divided by this. */
const TAIL_DIVISOR = 5;
/** A step of the annealing takes up to `MAX_RUN` operations past up to `MAX_JUMP` others. */
const MAX_RUN = 8;
const MAX_JUMP = 48;
/** In points per colour. */
const START_TEMPERATURE = 3;
const END_TEMPERATURE = 0.03;
/** A ray holds fewer blocks than this. */
const RAY_ROOM = 32;

const NANOSECONDS_PER_STEP = 60;
const NANOSECONDS_PER_OPERATION = 6;

/**
 * An order of the operations "drop the next block of this ray", where a ray is what a hole sees in one direction.
 * A block on two rays goes with the first operation to reach it, and the other takes no turn.
 */
export class LineOrder {
  readonly length: int;
  /** The blocks of each ray, nearest first, at `ray × RAY_ROOM`. An operation is an index into this. */
  private readonly blocks: Int32Array;
  private readonly operations: Int32Array;
  /** By block: the position of the operation that drops it. */
  private readonly dropped = new Int32Array(CELLS);
  /** A new order for the positions `first` up to `end`. */
  private readonly trial: Int32Array;
  private first: int = 0;
  private end: int = 0;
  private readonly nextOfRay: Int32Array;
  private readonly visits = new Int32Array(CELLS);
  private visit: int = 0;

  /** Begins with one ray after another. */
  constructor(private readonly puzzle: Puzzle) {
    const rays = puzzle.holes.flatMap((hole) => STEPS.map((step) => blocksSeen(puzzle, hole, step)));
    this.blocks = new Int32Array(rays.length * RAY_ROOM);
    rays.forEach((blocks, ray) => this.blocks.set(blocks, ray * RAY_ROOM));
    this.operations = Int32Array.from(rays.flatMap((blocks, ray) => blocks.map((_, i) => ray * RAY_ROOM + i)));
    this.length = this.end = this.operations.length;
    this.nextOfRay = new Int32Array(rays.length);
    this.trial = this.operations.slice();
    this.swap();
  }

  /** What swapping the positions `first` up to `middle` with those up to `end` would gain. O(end - first). */
  trySwap(first: int, middle: int, end: int): int {
    const operations = this.operations;
    for (let position = end - 1; position >= first; position--) {
      this.nextOfRay[operations[position] >> 5] = operations[position];
    }
    let source = middle;
    for (let position = first; position < end; position++) {
      this.trial[position] = this.nextOfRay[operations[source] >> 5]++;
      source = source + 1 === end ? first : source + 1;
    }
    this.first = first;
    this.end = end;
    // Either order drops the same blocks in these positions, so the turns before and after them do not change.
    return this.waiting(operations) - this.waiting(this.trial);
  }

  /** Makes the swap last tried. */
  swap(): void {
    for (let position = this.end - 1; position >= this.first; position--) {
      const operation = this.operations[position] = this.trial[position];
      const block = this.blocks[operation];
      if (this.dropped[block] >= this.first) this.dropped[block] = position;
    }
  }

  /** The block that the operation at `position` drops, or `NOWHERE`. */
  blockAt(position: int): int {
    const block = this.blocks[this.operations[position]];
    return this.dropped[block] === position ? block : NOWHERE;
  }

  /** Plays the first `count` operations. */
  play(game: Game, count: int): void {
    for (let position = 0; position < count; position++) {
      const block = this.blockAt(position);
      if (block !== NOWHERE) game.play(block, this.puzzle.holes[this.operations[position] >> 7]);
    }
  }

  /** The sum of worth times turns waited, counted from `first`. */
  private waiting(operations: Int32Array): int {
    const visit = this.visit = (this.visit + 1) | 0;
    let sum: int = 0;
    let turns: int = 0;
    for (let position = this.first; position < this.end; position++) {
      const block = this.blocks[operations[position]];
      if (this.dropped[block] < this.first || this.visits[block] === visit) continue;
      this.visits[block] = visit;
      sum += this.puzzle.worth(block) * turns++;
    }
    return sum;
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
  order.play(game, worthwhileLength(order, puzzle));
}

/** The blocks that `hole` sees in the direction of `step`, nearest first. */
function blocksSeen(puzzle: Puzzle, hole: int, step: int): int[] {
  const blocks: int[] = [];
  for (let cell = hole + step; puzzle.isFloor(cell); cell += step) if (puzzle.colour[cell] > 0) blocks.push(cell);
  return blocks;
}

/** The number of operations before the poor tail. */
function worthwhileLength(order: LineOrder, puzzle: Puzzle): int {
  let length = 0;
  let tailSurplus = 0;
  for (let position = 0; position < order.length; position++) {
    const block = order.blockAt(position);
    if (block !== NOWHERE) tailSurplus += puzzle.worth(block) * TAIL_DIVISOR - puzzle.colours;
    if (tailSurplus < 0) continue;
    length = position + 1;
    tailSurplus = 0;
  }
  return length;
}
