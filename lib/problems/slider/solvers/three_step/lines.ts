import type { float, int } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import type { Random } from "../../../../kit/random.ts";
import { Annealer } from "../../../../search/anneal.ts";
import type { Game } from "../_game.ts";
import { CELLS, NOWHERE, stepOf } from "../_grid.ts";
import type { Puzzle } from "../_puzzle.ts";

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
  /** What playing the whole order scores. */
  score: int = 0;
  readonly length: int;

  private readonly puzzle: Puzzle;
  /** The blocks of each ray, nearest first, at `ray × RAY_ROOM`. An operation is an index into this. */
  private readonly blocks: Int32Array;
  private readonly operations: Int32Array;
  /** By block: the position of the operation that drops it. */
  private readonly dropped: Int32Array = new Int32Array(CELLS);
  /** A new order for the positions `first` up to `end`, and what it gains. */
  private readonly trial: Int32Array;
  private first: int = 0;
  private end: int = 0;
  private gain: int = 0;
  private readonly nextOfRay: Int32Array;
  private readonly visits: Int32Array = new Int32Array(CELLS);
  private visit: int = 0;

  /** Begins with one ray after another. */
  constructor(puzzle: Puzzle) {
    const rays = puzzle.holes.length * 4;
    const blocks = new Int32Array(rays * RAY_ROOM);
    const operations = new Int32Array(rays * RAY_ROOM);
    let length: int = 0;
    for (let ray = 0; ray < rays; ray++) {
      const step = stepOf(ray & 3);
      let operation = ray * RAY_ROOM;
      for (let cell = puzzle.holes[ray >> 2] + step; puzzle.isFloor(cell); cell += step) {
        if (puzzle.colour[cell] === 0) continue;
        blocks[operation] = cell;
        operations[length++] = operation++;
      }
    }
    this.puzzle = puzzle;
    this.length = length;
    this.blocks = blocks;
    this.operations = operations;
    this.trial = new Int32Array(length);
    this.nextOfRay = new Int32Array(rays);
    this.dropped.fill(length);
    let multiplier = puzzle.turns;
    for (let position = 0; position < length; position++) {
      const block = blocks[operations[position]];
      if (this.dropped[block] < length) continue;
      this.dropped[block] = position;
      this.score += puzzle.worth(block) * multiplier--;
    }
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
    this.gain = this.waiting(operations) - this.waiting(this.trial);
    return this.gain;
  }

  /** Makes the swap last tried. */
  swap(): void {
    for (let position = this.end - 1; position >= this.first; position--) {
      const operation = this.operations[position] = this.trial[position];
      const block = this.blocks[operation];
      if (this.dropped[block] >= this.first) this.dropped[block] = position;
    }
    this.score += this.gain;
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

function anneal(order: LineOrder, annealer: Annealer, random: Random): void {
  let work: float = 0;
  while (annealer.step(work)) {
    const run = random.between(1, MAX_RUN);
    const jump = random.between(1, random.between(1, MAX_JUMP));
    const first = random.below(order.length - 1);
    const middle = Math.min(order.length - 1, first + (random.bits() < 0 ? run : jump));
    const end = Math.min(order.length, first + run + jump);
    if (annealer.accepts(-order.trySwap(first, middle, end))) order.swap();
    work = NANOSECONDS_PER_STEP + NANOSECONDS_PER_OPERATION * (end - first);
  }
}

/** The number of operations before the poor tail. */
function worthwhileLength(order: LineOrder, puzzle: Puzzle): int {
  let length: int = 0;
  let tailSurplus: int = 0;
  for (let position = 0; position < order.length; position++) {
    const block = order.blockAt(position);
    if (block !== NOWHERE) tailSurplus += puzzle.worth(block) * TAIL_DIVISOR - puzzle.colours;
    if (tailSurplus < 0) continue;
    length = position + 1;
    tailSurplus = 0;
  }
  return length;
}

/** Step 1: drops the blocks in line with a hole, in an annealed order. Requires a game with no moves yet. */
export function dropLines(game: Game, budget: Budget, random: Random): void {
  const order = new LineOrder(game.puzzle);
  const colours = game.puzzle.colours;
  if (order.length > 1) {
    anneal(order, new Annealer(budget, random, START_TEMPERATURE * colours, END_TEMPERATURE * colours), random);
  }
  order.play(game, worthwhileLength(order, game.puzzle));
}
