/**
 * AHC032, Mod Stamp (https://atcoder.jp/contests/ahc032): press at most 81 stamps of 3×3 numbers onto a 9×9 board, to
 * bring every cell as near as possible below the modulus.
 *
 * A beam search visits the 49 places in turn, and presses a pile of stamps at each. The cells that no later place
 * covers are then final, and a state's value is what those have lost. Two things make it strong:
 *
 * - Presses are scarce, so a state also pays for those that it has used beyond a plan.
 * - Hardly any pile beats the beam's cutoff. A grid finds those that may, and the rest are never looked at.
 */
import { Budget } from "podium/kit/budget.ts";
import { parameter } from "podium/kit/parameter.ts";
import { Reader } from "podium/kit/reader.ts";
import { beamSearch, type Children } from "podium/search/tree_beam.ts";

const MODULUS = 998244353;
/** The presses planned for a place that makes 1 cell final, and 3. The last place makes 9 final, and gets the rest. */
const INNER_PRESSES = parameter("inner_presses", 1.0, 0.7, 1.3);
const LAST_PRESSES = parameter("last_presses", 7, 5, 9);
/** What one press beyond the plan costs, in moduli, and how fast that rises when few places are left to make it up. */
const PRESS_PRICE = parameter("press_price", 0.03, 0.01, 0.06);
const STIFFNESS = parameter("stiffness", 0.01, 0.002, 0.05, "log");
/** The tallest pile, by the number of cells that a place makes final. */
const TALLEST = new Map([[1, 3], [3, 5], [9, 7]]);
/** How long a state takes there, in proportion. The last place takes more, but its worse states may be left out. */
const COSTS = new Map([[1, 1], [3, 5], [9, 60]]);

const budget = Budget.start(2);
const input = new Reader();
const [size, stampCount, maxPresses] = [input.int(), input.int(), input.int()];
/** How far each cell is below the greatest value. */
const gaps = Int32Array.from({ length: size * size }, () => MODULUS - 1 - input.int());
const stamps = Int32Array.from({ length: 9 * stampCount }, () => input.int());

/** `a - b` modulo the modulus, for `a - b` within one modulus of 0. */
function minus(a: number, b: number): number {
  const difference = (a - b) | 0;
  return difference + ((difference >> 31) & MODULUS);
}

/** Every multiset of stamps up to a height, by number. The lower come first, and pile 0 is empty. */
class Piles {
  /** The first pile of each height. */
  readonly first = [0, 1];
  readonly heights: Uint8Array;
  /** A pile is its top stamp on a lower pile. */
  readonly tops: Uint8Array;
  readonly bases: Int32Array;
  /** The nine sums of each. */
  readonly sums: Int32Array;

  constructor(tallest: number) {
    let count = 1;
    for (let height = 1; height <= tallest; height++) {
      count = Math.round(count * (stampCount + height) / height);
      this.first.push(count);
    }
    this.heights = new Uint8Array(count);
    this.tops = new Uint8Array(count);
    this.bases = new Int32Array(count);
    this.sums = new Int32Array(9 * count);
    for (let base = 0, pile = 1; pile < count; base++) {
      for (let top = this.tops[base]; top < stampCount; top++, pile++) {
        this.heights[pile] = this.heights[base] + 1;
        this.tops[pile] = top;
        this.bases[pile] = base;
        for (let i = 0; i < 9; i++) {
          this.sums[9 * pile + i] = minus(this.sums[9 * base + i], MODULUS - stamps[9 * top + i]);
        }
      }
    }
  }
}

const piles = new Piles(TALLEST.get(9)!);

/** For each cell that is about to become final, the sum that would make it perfect. */
const wanted = new Int32Array(9);

/** The piles of one height, in the buckets of a grid over their sums at some of the nine spots. */
class Grid {
  private readonly axes: number;
  private readonly side: number;
  private readonly starts: Int32Array;
  /** Bucket by bucket: a pile, then its sum at each spot. */
  private readonly entries: Int32Array;

  constructor(private readonly spots: number[], height: number) {
    const first = piles.first[height];
    const buckets = new Int32Array(piles.first[height + 1] - first);
    this.axes = Math.min(spots.length, 6);
    this.side = 1;
    while ((this.side + 1) ** this.axes <= buckets.length) this.side++;
    this.starts = new Int32Array(this.side ** this.axes + 1);
    for (let i = 0; i < buckets.length; i++) {
      for (let axis = 0; axis < this.axes; axis++) {
        buckets[i] = buckets[i] * this.side + this.slotOf(piles.sums[9 * (first + i) + spots[axis]]);
      }
      this.starts[buckets[i]] += spots.length + 1;
    }
    for (let bucket = 1; bucket < this.starts.length; bucket++) this.starts[bucket] += this.starts[bucket - 1];
    this.entries = new Int32Array(buckets.length * (spots.length + 1));
    buckets.forEach((bucket, i) => {
      const at = this.starts[bucket] -= spots.length + 1;
      this.entries[at] = first + i;
      spots.forEach((spot, axis) => this.entries[at + 1 + axis] = piles.sums[9 * (first + i) + spot]);
    });
    budget.spend(200 * buckets.length);
  }

  /**
   * Offers the piles that may beat the cutoff from a state of this `value`. It goes down each axis in turn from the
   * wanted sum, until even the least that a bucket can lose is too much.
   */
  offer(children: Children<number>, value: number, axis = 0, prefix = 0, lost = 0): void {
    const { side } = this;
    const span = MODULUS / side;
    let slot = this.slotOf(wanted[axis]);
    const nearest = lost + wanted[axis] - slot * span;
    for (let step = 0; step < side && value + lost < children.cutoff; step++) {
      if (axis + 1 < this.axes) this.offer(children, value, axis + 1, prefix * side + slot, lost);
      else this.offerBucket(children, value, prefix * side + slot);
      lost = nearest + step * span;
      slot = slot > 0 ? slot - 1 : side - 1;
    }
  }

  private offerBucket(children: Children<number>, value: number, bucket: number): void {
    const { entries, starts } = this;
    const count = this.spots.length;
    for (let at = starts[bucket]; at < starts[bucket + 1]; at += count + 1) {
      let loss = 0;
      for (let axis = 0; axis < count; axis++) loss += minus(wanted[axis], entries[at + 1 + axis]);
      children.offer(entries[at], value + loss);
    }
  }

  private slotOf(sum: number): number {
    return Math.floor(sum * this.side / MODULUS);
  }
}

interface Place {
  /** The cell under a stamp's top left spot. */
  corner: number;
  /** The cells that become final. */
  finals: number[];
  /** By height. */
  grids: Grid[];
  /** What it costs to have used each number of presses, this place's included. */
  prices: Float64Array;
}

/** A row and a column in turn, which spreads out the costly places at their ends. */
function planPlaces(): Place[] {
  const last = size - 3;
  const points: [number, number][] = [];
  for (let i = 0; i <= last; i++) {
    for (let column = i; column <= last; column++) points.push([i, column]);
    for (let row = i + 1; row <= last; row++) points.push([row, i]);
  }
  const edgePresses = (maxPresses - LAST_PRESSES - INNER_PRESSES * last * last) / (2 * last);
  const knownGrids = new Map<string, Grid[]>();
  let planned = 0;
  return points.map(([row, column], index) => {
    const spots = [0, 1, 2, 3, 4, 5, 6, 7, 8].filter((spot) =>
      (row === last || spot < 3) && (column === last || spot % 3 === 0)
    );
    const grids = knownGrids.get(spots.join()) ??
      Array.from({ length: TALLEST.get(spots.length)! + 1 }, (_, height) => new Grid(spots, height));
    knownGrids.set(spots.join(), grids);
    planned += spots.length === 1 ? INNER_PRESSES : edgePresses;
    const placesLeft = points.length - 1 - index;
    const prices = Float64Array.from({ length: maxPresses + 1 }, (_, presses) => {
      const excess = presses - planned;
      return placesLeft === 0 ? 0 : MODULUS * excess * (PRESS_PRICE + STIFFNESS * excess / placesLeft);
    });
    const corner = row * size + column;
    return { corner, finals: spots.map((spot) => corner + Math.floor(spot / 3) * size + spot % 3), grids, prices };
  });
}

const places = planPlaces();
/** What the final cells have lost, before each place. */
const losses = new Float64Array(places.length + 1);
let depth = 0;
let presses = 0;

function expand(children: Children<number>): void {
  const { finals, grids, prices } = places[depth];
  for (let i = 0; i < finals.length; i++) wanted[i] = gaps[finals[i]];
  for (let height = 0; height < grids.length && presses + height <= maxPresses; height++) {
    const value = losses[depth] + prices[presses + height];
    if (value < children.cutoff) grids[height].offer(children, value);
  }
}

/** Presses a pile at the present place, or with a `sign` of -1 lifts it off. */
function press(pile: number, sign: number): void {
  const { corner } = places[depth];
  const offset = sign > 0 ? 0 : MODULUS;
  for (let row = 0; row < 3; row++) {
    for (let column = 0; column < 3; column++) {
      const cell = corner + row * size + column;
      gaps[cell] = minus(gaps[cell], offset + sign * piles.sums[9 * pile + 3 * row + column]);
    }
  }
  presses += sign * piles.heights[pile];
}

function apply(pile: number): void {
  press(pile, 1);
  losses[depth + 1] = places[depth].finals.reduce((loss, cell) => loss + gaps[cell], losses[depth]);
  depth++;
}

function undo(pile: number): void {
  depth--;
  press(pile, -1);
}

const { moves } = beamSearch({ expand, apply, undo }, {
  depth: places.length,
  width: 300_000,
  budget,
  stateCost: (depth) => COSTS.get(places[depth].finals.length)!,
  stateNanoseconds: 450,
});

const lines: string[] = [];
moves.forEach((move, index) => {
  const { corner } = places[index];
  for (let pile = move; pile !== 0; pile = piles.bases[pile]) {
    lines.push(`${piles.tops[pile]} ${Math.floor(corner / size)} ${corner % size}`);
  }
});
console.log([lines.length, ...lines].join("\n"));
