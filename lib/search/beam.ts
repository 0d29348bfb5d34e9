import type { float, int } from "../host/numbers.ts";
import type { Budget } from "../kit/budget.ts";
import { Pace } from "./_pace.ts";
import { Shortlist } from "./_shortlist.ts";
import { ROOT, Trail } from "./_trail.ts";

/** The share of a layer's time limit after which no more states are built, since they must be expanded too. */
const BUILDING_SHARE = 0.7;

/** What a puzzle supplies to a {@linkcode Beam}. It keeps its states in numbered slots, `beam.slots` of them. */
export interface BeamSpace {
  /**
   * Calls `beam.offer` for each move from the state in `slot`, valuing the child without building it. `beam.depth` is
   * that of the state in `slot`.
   */
  expand(slot: int, beam: Beam): void;
  /** Writes into slot `child` the state that `move` leads to from slot `parent`. `beam.depth` is the child's. */
  apply(parent: int, move: int, child: int): void;
}

/**
 * Beam search in layers of cost spent, so that moves of different cost compete fairly. It knows nothing of the puzzle.
 * Only the candidates that survive are built, and states with one hash in one layer count as one.
 *
 * A layer costs O(width × (one `apply` + one `expand`)). Memory is O(maxWidth × maxStep), and a beam can be reused.
 * {@linkcode Beam.run} drives a whole search within a budget; {@linkcode Beam.advance} makes one step of a given width.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { Beam, type BeamSpace } from "podium/search/beam.ts";
 *
 * // Reach 10 from 1: adding one costs 1 and doubling costs 2.
 * const beam = new Beam(8, 2);
 * const numbers = new Int32Array(beam.slots);
 * const after = (slot: number, move: number) => move === 1 ? numbers[slot] + 1 : numbers[slot] * 2;
 * const space: BeamSpace = {
 *   expand(slot) {
 *     for (const move of [1, 2]) beam.offer(move, move, Math.abs(10 - after(slot, move)), after(slot, move));
 *   },
 *   apply(parent, move, child) {
 *     numbers[child] = after(parent, move);
 *   },
 * };
 * numbers[beam.start(8)] = 1;
 * while (beam.advance(space, 8) && numbers[beam.slot(0)] !== 10);
 * beam.keep(beam.slot(0));
 * assertEquals([beam.depth, beam.kept().at(-1)], [6, 2]);
 * ```
 */
export class Beam {
  /** How many states the space must have room for. */
  readonly slots: int;
  /** The cost spent by every state of the current layer. */
  depth: int = 0;
  /** The number of states in the current layer. */
  size: int = 0;
  /** The width below which {@linkcode Beam.run} never goes, however little time is left. It may change during a run. */
  minWidth: int = 1;

  /** Layers are reused in a ring, just long enough for a parent to outlive its farthest child. */
  private readonly ring: int;
  private readonly shortlists: Shortlist[];
  private readonly sizes: Int32Array;
  private readonly nodes: Int32Array;
  private readonly values: Float64Array;
  private readonly hashes: Int32Array;
  private readonly trail = new Trail();
  private readonly pace = new Pace();
  private layer: int = 0;
  private expanding: int = 0;
  private untilLook: int = 0;
  private keptNode: int = ROOT;

  /** A beam of up to `maxWidth` states per layer, for moves that cost 1 to `maxStep`. */
  constructor(private readonly maxWidth: int, maxStep: int) {
    this.ring = maxStep + 1;
    this.slots = this.ring * maxWidth;
    this.sizes = new Int32Array(this.ring);
    this.nodes = new Int32Array(this.slots);
    this.values = new Float64Array(this.slots);
    this.hashes = new Int32Array(this.slots);
    this.shortlists = Array.from({ length: this.ring }, () => new Shortlist(maxWidth));
  }

  /** Begins a search of the given width, or the greatest. Returns the slot into which the caller writes the first state. */
  start(width: int = 1 << 30): int {
    for (const shortlist of this.shortlists) shortlist.clear(this.allowed(width));
    this.trail.clear();
    this.sizes.fill(0);
    this.sizes[0] = 1;
    this.nodes[0] = ROOT;
    this.values[0] = 0;
    this.hashes[0] = 0;
    this.keptNode = ROOT;
    this.depth = 0;
    this.layer = 0;
    this.size = 1;
    return 0;
  }

  /**
   * Expands the current layer and moves to the next that has states, keeping its best `width`. The width may change
   * from call to call, to follow the clock; a greater one takes full effect after `maxStep + 1` layers.
   * Returns false when no state is left.
   */
  advance<Space extends BeamSpace>(space: Space, width: int): boolean {
    this.expand(space, undefined, 0);
    return this.buildNext(space, width, undefined);
  }

  /**
   * Runs the search that {@linkcode Beam.start} began, with each layer as wide as the time left allows. Returns the
   * moves to the best state of the last layer that had any.
   *
   * `layersLeft` is called on each layer, the first included, and says about how many more there will be. It may look
   * at the layer's states and {@linkcode Beam.keep} one. The search ends when it returns 0 or no state is left. A layer
   * that is far slower than those before it loses its worst states. Once the budget is spent the search goes on at
   * {@linkcode Beam.minWidth}, so that there is always a whole answer.
   *
   * `stateNanoseconds` is the work of one `apply` and one `expand`, roughly, in native code. Only `--work` uses it.
   */
  run<Space extends BeamSpace>(space: Space, budget: Budget, stateNanoseconds: float, layersLeft: () => float): int[] {
    this.pace.begin(budget, 1);
    let best: int = ROOT;
    while (this.size > 0) {
      // Held, because a layer's nodes are released before it is known that no layer follows.
      this.trail.hold(this.nodes[this.slot(0)]);
      this.trail.release(best);
      best = this.nodes[this.slot(0)];
      const layers = layersLeft();
      if (!(layers > 0)) break;
      this.pace.end(budget, this.expand(space, budget, stateNanoseconds));
      this.pace.begin(budget, layers);
      this.buildNext(space, this.affordableWidth(budget, layers), budget);
    }
    const moves = this.trail.moves(best);
    this.trail.release(best);
    return moves;
  }

  /** The width at which `layers` more would use up `budget`, by the speed of the latest runs. */
  affordableWidth(budget: Budget, layers: float): int {
    return Math.floor(Math.max(this.minWidth, Math.min(this.pace.width(budget, layers), this.maxWidth)));
  }

  /** Proposes a child of the state being expanded, `step` layers on. Lower values are better. Give all a hash, or none. */
  offer(step: int, move: int, value: float, hash: int = 0): void {
    this.shortlists[this.ahead(step)].offer(value, hash, this.expanding, move);
  }

  /** Offers `step` layers on are refused from this value up: test it to skip working out a hash. */
  cutoff(step: int): float {
    return this.shortlists[this.ahead(step)].cutoff;
  }

  /** The slot of a state in the current layer, for `rank` below `size`. Rank 0 is the best; the rest are roughly in order. */
  slot(rank: int): int {
    return this.layer * this.maxWidth + rank;
  }

  /** The value with which the state in `slot` was offered; 0 for the first state. It is set before `apply`. */
  value(slot: int): float {
    return this.values[slot];
  }

  /** The hash with which the state in `slot` was offered; 0 for the first state. It is set before `apply`. */
  hash(slot: int): int {
    return this.hashes[slot];
  }

  /** The moves to a state of the current layer. O(depth). */
  path(slot: int): int[] {
    return this.trail.moves(this.nodes[slot]);
  }

  /** Remembers the way to a state of the current layer, in place of the one remembered before. O(1). */
  keep(slot: int): void {
    this.trail.hold(this.nodes[slot]);
    this.trail.release(this.keptNode);
    this.keptNode = this.nodes[slot];
  }

  /** The moves to the state last given to {@linkcode Beam.keep}; none if there was none. */
  kept(): int[] {
    return this.trail.moves(this.keptNode);
  }

  private allowed(width: int): int {
    return Math.max(1, Math.min(width, this.maxWidth));
  }

  private ahead(step: int): int {
    const layer = this.layer + step;
    return layer < this.ring ? layer : layer - this.ring;
  }

  /** Whether to stop after `count` states, since the layer has used that share of its time limit. */
  private isLate(budget: Budget | undefined, count: int, share: float): boolean {
    if (!budget || --this.untilLook > 0) return false;
    this.untilLook = this.pace.stride;
    return count >= this.minWidth && this.pace.progress(budget) >= share;
  }

  /** Returns how many states there was time for. It goes on regardless until one has a child. */
  private expand<Space extends BeamSpace>(space: Space, budget: Budget | undefined, nanoseconds: float): int {
    const isHashed = this.shortlists.some((shortlist) => shortlist.isHashed);
    for (const shortlist of this.shortlists) shortlist.isHashed = isHashed;
    for (let rank = 0; rank < this.size; rank++) {
      this.expanding = this.slot(rank);
      space.expand(this.expanding, this);
      budget?.spend(nanoseconds);
      if (this.isLate(budget, rank + 1, 1) && this.shortlists.some(({ count }) => count > 0)) return rank + 1;
    }
    return this.size;
  }

  private buildNext<Space extends BeamSpace>(space: Space, width: int, budget: Budget | undefined): boolean {
    for (let step = 1; step < this.ring; step++) {
      this.build(space, this.allowed(width), budget);
      if (this.size > 0) return true;
    }
    return false;
  }

  private build<Space extends BeamSpace>(space: Space, width: int, budget: Budget | undefined): void {
    this.layer = this.ahead(1);
    this.depth++;
    const first = this.slot(0);
    for (let rank = 0; rank < this.sizes[this.layer]; rank++) this.trail.release(this.nodes[first + rank]);
    const shortlist = this.shortlists[this.layer];
    shortlist.close(width);
    this.size = shortlist.count;
    for (let rank = 0; rank < this.size; rank++) {
      const parent = shortlist.parent(rank);
      const move = shortlist.move(rank);
      this.values[first + rank] = shortlist.value(rank);
      this.hashes[first + rank] = shortlist.hash(rank);
      space.apply(parent, move, first + rank);
      this.nodes[first + rank] = this.trail.extend(this.nodes[parent], move);
      if (this.isLate(budget, rank + 1, BUILDING_SHARE)) this.size = rank + 1;
    }
    this.sizes[this.layer] = this.size;
    shortlist.clear(width);
  }
}
