/**
 * Beam search on a tree of moves, after eijirou's and rhoo's Euler tours: one state walks from leaf to leaf by `apply`
 * and `undo`, so no state is ever copied.
 *
 * @module
 */
import { checkBetween } from "../kit/_checks.ts";
import type { Budget } from "../kit/budget.ts";
import { Pace } from "./_pace.ts";
import { Shortlist } from "./_shortlist.ts";
import { type Reversible, Tour } from "./_tour.ts";

const MAX_WIDTH = 1 << 24;
const STATE_NANOSECONDS = 200;
/** A layer's first states are its slowest, since the cutoff is still high. So it is judged from this much of its time. */
const TELLING_PROGRESS = 0.1;
const NONE = -1;

/** What a puzzle supplies to {@linkcode beamSearch}: one state, and its moves. A move may be any value. */
export interface TreeSpace<Move> extends Reversible<Move> {
  /** Offers each move from the state, which has had `depth` moves. It must leave the state as it found it. */
  expand(children: Children<Move>, depth: number): void;
}

/** Takes the moves from one state. Each is valued by the state that it leads to, and lower values are better. */
export interface Children<Move> {
  /** Offers are refused from this value up: test it to skip work. */
  readonly cutoff: number;
  /** Proposes a move. States of one layer with the same 32-bit hash count as one; give all a hash, or none. */
  offer(move: Move, value: number, hash?: number): void;
  /** Proposes a move that completes an answer. Its value competes only with those of other such moves. */
  finish(move: Move, value: number): void;
}

/** How far and how wide {@linkcode beamSearch} goes. */
export interface BeamOptions {
  /** The most moves in an answer. */
  depth: number;
  /** The most states in a layer. */
  width: number;
  /** With a budget, each layer is only as wide as the time allows. Once it is spent, the search goes on at width 1. */
  budget?: Budget;
  /** Whether to end with the first layer in which a move finishes, which gives the fewest moves. */
  shortest?: boolean;
  /** About how many more usual layers share the time, given the depth and the best value so far. Default: up to `depth`. */
  layersLeft?: (depth: number, value: number) => number;
  /** How many times as long as usual a state of this depth takes. Time is then kept for the slow layers. Default: 1. */
  stateCost?: (depth: number) => number;
  /** The work of one usual state, roughly, in native code. Only `--work` uses it. Default: 200. */
  stateNanoseconds?: number;
}

/** The best finished answer, or else the way to the best state of the deepest layer. */
export interface BeamResult<Move> {
  moves: Move[];
  /** Infinity if no move was offered. */
  value: number;
  finished: boolean;
}

class Search<Move> implements Children<Move> {
  cutoff = Infinity;
  private readonly tour: Tour<Move>;
  private readonly shortlist: Shortlist;
  private readonly pace = new Pace();
  /** The moves of this layer's offers, which the shortlist knows by their index. */
  private readonly offered: Move[] = [];
  private offers = 0;
  /** The states of the next layer by rank, best first, as each one's move and a list of children for each parent. */
  private readonly moves: Move[] = [];
  private readonly firstChild: Int32Array;
  private readonly nextSibling: Int32Array;
  private size = 0;
  private best: BeamResult<Move> = { moves: [], value: Infinity, finished: false };

  constructor(private readonly space: TreeSpace<Move>, private readonly options: BeamOptions) {
    this.tour = new Tour(options.width);
    this.shortlist = new Shortlist(options.width);
    this.firstChild = new Int32Array(options.width);
    this.nextSibling = new Int32Array(options.width);
  }

  offer(move: Move, value: number, hash = 0): void {
    if (!(value < this.cutoff) || !this.shortlist.offer(value, hash | 0, this.tour.size - 1, this.offers)) return;
    this.offered[this.offers++] = move;
    this.cutoff = this.shortlist.cutoff;
  }

  finish(move: Move, value: number): void {
    if (this.best.finished && !(value < this.best.value)) return;
    this.best = { moves: [...this.tour.path(), move], value, finished: true };
  }

  run(): BeamResult<Move> {
    const { space, options, tour, shortlist, pace } = this;
    const { budget } = options;
    if (options.depth === 0) return this.best;
    let width = options.width;
    let costLeft = this.totalCost();
    this.clear(width);
    space.expand(this, 0);
    for (let depth = 1; shortlist.count > 0 && !(options.shortest && this.best.finished); depth++) {
      shortlist.close(width);
      const value = shortlist.value(0);
      const [parent, move] = [shortlist.parent(0), this.offered[shortlist.move(0)]];
      if (depth === options.depth) {
        if (!this.best.finished) this.best = { moves: [...tour.pathTo(parent), move], value, finished: false };
        break;
      }
      const cost = options.stateCost ? options.stateCost(depth) : 1;
      const layers = options.layersLeft ? options.layersLeft(depth, value) : costLeft;
      costLeft -= cost;
      if (budget) {
        width = Math.floor(Math.max(1, Math.min(options.width, pace.width(budget, layers))));
        pace.begin(budget, layers, cost);
      }
      // Of the last layer, only the best state matters.
      if (depth + 1 === options.depth) width = 1;
      this.adopt();
      this.clear(width);
      const leader = this.expandLayer(depth, cost);
      if (budget) pace.end(budget, tour.size);
      if (shortlist.count === 0 && !this.best.finished) {
        this.best = { moves: tour.pathTo(leader), value, finished: false };
      }
    }
    tour.rewind(space, 0);
    return this.best;
  }

  /** That of a state from each layer below the root, in all. */
  private totalCost(): number {
    const { depth, stateCost, layersLeft } = this.options;
    if (!stateCost || layersLeft || depth === Infinity) return depth - 1;
    let total = 0;
    for (let layer = 1; layer < depth; layer++) total += stateCost(layer);
    return total;
  }

  private clear(width: number): void {
    this.shortlist.clear(width);
    this.cutoff = Infinity;
    this.offers = 0;
  }

  /** Makes the closed shortlist the next layer. */
  private adopt(): void {
    const { shortlist, firstChild } = this;
    this.size = shortlist.count;
    firstChild.fill(NONE, 0, this.tour.size);
    for (let rank = 0; rank < this.size; rank++) this.moves[rank] = this.offered[shortlist.move(rank)];
    for (let rank = this.size - 1; rank >= 0; rank--) {
      const parent = shortlist.parent(rank);
      this.nextSibling[rank] = firstChild[parent];
      firstChild[parent] = rank;
    }
  }

  /** Visits and expands the layer's states, leaving out the worst if time is short. Returns the best one's leaf. */
  private expandLayer(depth: number, cost: number): number {
    const { space, tour, pace } = this;
    const { budget, stateNanoseconds = STATE_NANOSECONDS } = this.options;
    const parents = tour.size;
    let ranks = this.size;
    let met = 0;
    let leader = 0;
    let untilLook = pace.stride;
    tour.beginLayer();
    for (let parent = 0; parent < parents; parent++) {
      tour.pass(parent);
      for (let rank = this.firstChild[parent]; rank !== NONE; rank = this.nextSibling[rank]) {
        met++;
        if (rank >= ranks && this.offers > 0) continue;
        if (rank === 0) leader = tour.size;
        tour.visit(space, this.moves[rank]);
        space.expand(this, depth);
        if (!budget) continue;
        budget.spend(cost * stateNanoseconds);
        if (--untilLook > 0) continue;
        untilLook = pace.stride;
        ranks = this.affordableRanks(pace.progress(budget), this.size - met);
      }
    }
    return leader;
  }

  /** How many of the layer's best states it can afford, when `left` states of every rank are still to come. */
  private affordableRanks(progress: number, left: number): number {
    if (progress < TELLING_PROGRESS || left === 0) return this.size;
    const affordable = this.tour.size * (1 - progress) / progress;
    return Math.floor(Math.max(1, this.size * Math.min(1, affordable / left)));
  }
}

/**
 * Searches from the state of `space`, and leaves it as it was. A layer costs one `expand` for each of its states, and
 * one `apply` and one `undo` for each move in the tree below its first fork.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { beamSearch } from "podium/search/tree_beam.ts";
 *
 * // Pay 30 with the fewest coins.
 * let owed = 30;
 * const { moves } = beamSearch<number>({
 *   expand(children) {
 *     for (const coin of [1, 10, 25]) {
 *       if (coin === owed) children.finish(coin, 0);
 *       else if (coin < owed) children.offer(coin, owed - coin);
 *     }
 *   },
 *   apply: (coin) => owed -= coin,
 *   undo: (coin) => owed += coin,
 * }, { depth: 30, width: 8, shortest: true });
 * assertEquals(moves, [10, 10, 10]);
 * ```
 */
export function beamSearch<Move>(space: TreeSpace<Move>, options: BeamOptions): BeamResult<Move> {
  checkBetween("the width", options.width, 1, MAX_WIDTH);
  if (options.depth !== Infinity) checkBetween("the depth", options.depth, 0, 0x7fffffff);
  else if (options.budget && !options.layersLeft) throw new RangeError("to share a budget, give a depth or layersLeft");
  return new Search(space, options).run();
}
