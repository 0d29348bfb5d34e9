import type { float, int } from "../../../../host/numbers.ts";
import { exp, ln, pow } from "../../../../kit/math.ts";
import { intParameter, parameter } from "../../../../kit/parameter.ts";
import { around, CELLS, CENTRE, distance, rotate, STRIDE, tabulate, undoing } from "../grid.ts";
import type { Plan } from "../plan.ts";
import { onwardEnergy, STEP, walkEnergy } from "./energy.ts";

/** How far a tile looks for a source, in rows and in columns. */
const LOOK = intParameter("seat_look", 10, 5, 16);
/** How far around a tile its energies are worked out; further off they count as `CEILING` worse than where it is. */
const REACH = intParameter("seat_reach", 5, 3, 8);
const CEILING: int = Math.floor(parameter("seat_ceiling", 40, 10, 80) * STEP);
/** How evenly a tile spreads its claim over sources of nearly equal cost, in energy. */
const SOFTNESS = parameter("seat_softness", 2.1, 0.3, 5) * STEP;
/** A tile considers the sources that cost at most this much more than its best. */
const TOLERANCE: int = Math.floor(parameter("seat_tolerance", 10, 3, 30) * STEP);
const MAX_CHOICES = 64;
/** Rounds of pricing: to begin with, and at each update. */
const FIRST_BALANCINGS = intParameter("first_balancings", 60, 0, 200);
const BALANCINGS = intParameter("balancings", 17, 0, 50);
/** One balancing changes a source's scale by at most this factor. */
const MAX_FACTOR = 1.3;
/** The greatest energy of a walk, so that it fits its table. */
const FAR = 30000;
/** As the urgency grows, prices only unsettle the tiles, so the balancings fall by this power of it. */
const CALM = parameter("seat_calm", 0.8, 0, 2);

/**
 * What it is worth to a tile to stand in each cell before the haul, by Sinkhorn's algorithm for optimal transport. The
 * large turns take each source cell to a known destination. A tile weighs the walk to a source against the walk home
 * from its destination. Sources have prices, set so that each is wanted by one tile on average.
 */
export class SinkhornPrices {
  /** The energy of `tile` in `cell` is `energies[keys[tile] - cell]`; 0 is the worst. */
  readonly energies: Int16Array;
  readonly keys: Int32Array = new Int32Array(CELLS);
  private readonly size: int;
  private readonly cells: Int32Array;
  /** Where the haul takes each source. */
  private readonly destinations = new Int32Array(CELLS);
  /** By displacement: the energy of the way home after the haul, and of the walk to a source without and with urgency. */
  private readonly onward: Int16Array;
  private readonly baseWalk: Int16Array;
  private readonly walk = new Int16Array(2 * CENTRE);
  private readonly prices = new Int32Array(CELLS);
  /** Each tile's cell at the last update, or 0. */
  private readonly places = new Int32Array(CELLS);
  /** For the tile in the i-th cell, from `i × MAX_CHOICES` on: the sources it considers, and the Gibbs kernel of each. */
  private readonly choices: Int32Array;
  private readonly kernel: Float64Array;
  private readonly choiceCounts: Int32Array;
  private readonly kernelByExcess = new Float64Array(TOLERANCE + 1).map((_, excess) => exp(-excess / SOFTNESS));
  private readonly scales = new Float64Array(CELLS);
  private readonly demands = new Float64Array(CELLS);
  private readonly costs = new Int32Array(CELLS);
  private updates = 0;
  /** The work of the current call, in native nanoseconds. */
  private work: int = 0;

  constructor({ size, cells }: Plan) {
    const span = (size + 1) * STRIDE;
    this.size = size;
    this.cells = cells;
    this.energies = new Int16Array(cells.length * span);
    this.choices = new Int32Array(cells.length * MAX_CHOICES);
    this.kernel = new Float64Array(cells.length * MAX_CHOICES);
    this.choiceCounts = new Int32Array(cells.length);
    this.onward = tabulate(size, onwardEnergy);
    this.baseWalk = tabulate(size, walkEnergy);
    cells.forEach((cell, i) => this.keys[cell] = (i + 1) * span);
  }

  /** Starts afresh, for these large turns. */
  setHaul(haul: int[]): void {
    for (const cell of this.cells) this.destinations[cell] = cell;
    for (const turn of undoing(haul)) rotate(this.destinations, turn);
    this.prices.fill(0);
    this.updates = 0;
  }

  /** Works out prices and energies for the tiles as they stand on `board`. Returns the work, in native nanoseconds. */
  update(board: Int32Array, urgency: float): float {
    this.price(board, urgency);
    this.cells.forEach((cell, i) => this.writeEnergies(board[cell], i));
    return this.work;
  }

  /** Works out the prices alone. Returns the work, in native nanoseconds. */
  price(board: Int32Array, urgency: float): float {
    this.work = 0;
    for (let i = 0; i < this.walk.length; i++) this.walk[i] = Math.min(FAR, urgency * this.baseWalk[i]);
    if (this.updates++ === 0) {
      this.listChoices(board);
      this.balance(FIRST_BALANCINGS);
    }
    this.listChoices(board);
    this.balance(Math.round(BALANCINGS / pow(urgency, CALM)));
    return this.work;
  }

  /** How far all tiles expect to walk, before and after the haul, by the last prices for `board`. */
  expectedDistance(board: Int32Array): float {
    let sum: float = 0;
    for (let i = 0; i < this.cells.length; i++) {
      const cell = this.cells[i];
      let total: float = 0;
      let weighted: float = 0;
      for (let k = i * MAX_CHOICES; k < i * MAX_CHOICES + this.choiceCounts[i]; k++) {
        const source = this.choices[k];
        const claim = this.kernel[k] * this.scales[source];
        total += claim;
        weighted += claim * (distance(cell, source) + distance(this.destinations[source], board[cell]));
      }
      sum += weighted / total;
    }
    return sum;
  }

  /** The energy that `tile` is left with after the haul if it takes `source`, plus the source's price. */
  private onwardCost(tile: int, source: int): int {
    return this.onward[CENTRE + tile - this.destinations[source]] + this.prices[source];
  }

  /** Lists the sources that each tile considers. */
  private listChoices(board: Int32Array): void {
    const { cells, costs, walk, choices, kernel } = this;
    for (let i = 0; i < cells.length; i++) {
      const cell = cells[i];
      const tile = board[cell];
      // No source further off than this can beat the tile's own cell by enough to matter.
      const longestWalk = this.onwardCost(tile, cell) - this.prices[cell] + TOLERANCE;
      let look = 1;
      while (look < LOOK && walk[CENTRE + look + 1] < longestWalk) look++;
      const { first, last, span } = around(cell, look, this.size);
      let least: int = 2 * FAR;
      for (let start: int = first; start <= last; start += STRIDE) {
        for (let source: int = start; source <= start + span; source++) {
          costs[source] = walk[CENTRE + source - cell] + this.onwardCost(tile, source);
          least = Math.min(least, costs[source]);
        }
        this.work += 2 * span;
      }
      let count = MAX_CHOICES + 1;
      for (let tolerance = TOLERANCE; count > MAX_CHOICES; tolerance -= 1 + (tolerance >> 2)) {
        count = 0;
        for (let start: int = first; start <= last; start += STRIDE) {
          for (let source: int = start; source <= start + span; source++) {
            if (costs[source] > least + tolerance || count++ >= MAX_CHOICES) continue;
            choices[i * MAX_CHOICES + count - 1] = source;
            kernel[i * MAX_CHOICES + count - 1] = this.kernelByExcess[costs[source] - least];
          }
        }
      }
      this.choiceCounts[i] = count;
    }
  }

  /** Sinkhorn iterations, which raise the price of the sources in most demand and lower the rest. */
  private balance(rounds: int): void {
    const { cells, choices, kernel, scales, demands } = this;
    scales.fill(1);
    for (let round = 0; round < rounds; round++) {
      demands.fill(0);
      for (let i = 0; i < cells.length; i++) {
        const first = i * MAX_CHOICES;
        const end = first + this.choiceCounts[i];
        let total: float = 0;
        for (let k = first; k < end; k++) total += kernel[k] * scales[choices[k]];
        const share = 1 / total;
        for (let k = first; k < end; k++) demands[choices[k]] += kernel[k] * share;
        this.work += 20 + 2 * (end - first);
      }
      for (let i = 0; i < cells.length; i++) {
        const demand = demands[cells[i]] * scales[cells[i]];
        scales[cells[i]] /= Math.max(1 / MAX_FACTOR, Math.min(MAX_FACTOR, demand));
      }
    }
    for (const source of cells) {
      const change: int = Math.trunc(SOFTNESS * ln(scales[source]));
      this.prices[source] -= Math.max(-TOLERANCE, Math.min(TOLERANCE, change));
    }
  }

  /** Writes the energies of `tile`, which is in the i-th cell: at each cell nearby, those of its best source from there. */
  private writeEnergies(tile: int, i: int): void {
    const { energies, walk, costs } = this;
    const cell = this.cells[i];
    const key = this.keys[tile];
    if (this.places[tile] !== 0) this.eraseEnergies(key, this.places[tile]);
    this.places[tile] = cell;
    const { first, last, span } = around(cell, REACH, this.size);
    for (let start: int = first; start <= last; start += STRIDE) {
      for (let at: int = start; at <= start + span; at++) costs[at] = this.onwardCost(tile, at);
      this.work += span * (3 + this.choiceCounts[i]);
    }
    for (let k = 0; k < this.choiceCounts[i]; k++) {
      const source = this.choices[i * MAX_CHOICES + k];
      const onward = this.onwardCost(tile, source);
      for (let start: int = first; start <= last; start += STRIDE) {
        for (let at: int = start; at <= start + span; at++) {
          const cost: int = onward + walk[CENTRE + at - source];
          costs[at] = Math.min(costs[at], cost);
        }
      }
    }
    const ceiling: int = costs[cell] + CEILING;
    for (let start: int = first; start <= last; start += STRIDE) {
      for (let at: int = start; at <= start + span; at++) {
        energies[key - at] = Math.max(-2 * CEILING, Math.min(0, costs[at] - ceiling));
      }
    }
  }

  private eraseEnergies(key: int, cell: int): void {
    const { first, last, span } = around(cell, REACH, this.size);
    for (let start: int = first; start <= last; start += STRIDE) {
      this.energies.fill(0, key - start - span, key - start + 1);
    }
  }
}
