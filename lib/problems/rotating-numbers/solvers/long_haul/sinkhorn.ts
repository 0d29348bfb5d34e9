import { type float, type int, max, min, toInt } from "../../../../host/numbers.ts";
import { exp, ln, pow } from "../../../../kit/math.ts";
import { intParameter, parameter } from "../../../../kit/parameter.ts";
import { cellAt, CELLS, CENTRE, columnOf, distance, inverseOf, rotate, rowOf, STRIDE, tabulate } from "../grid.ts";
import type { Plan } from "../plan.ts";
import { onwardEnergy, STEP, walkEnergy } from "./energy.ts";

/** How far a tile looks for a source, in rows and in columns. */
const LOOK = intParameter("seat_look", 10, 5, 16);
/** How far around a tile its energies are worked out; further off they count as `CEILING` worse than where it is. */
const REACH = intParameter("seat_reach", 5, 3, 8);
const CEILING = toInt(parameter("seat_ceiling", 40, 10, 80) * STEP);
/** How evenly a tile spreads its claim over sources of nearly equal cost, in energy. */
const SOFTNESS = parameter("seat_softness", 2.1, 0.3, 5) * STEP;
/** A tile considers the sources that cost at most this much more than its best. */
const TOLERANCE = toInt(parameter("seat_tolerance", 10, 3, 30) * STEP);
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
  private readonly destinations: Int32Array = new Int32Array(CELLS);
  /** By displacement: the energy of the way home after the haul, and of the walk to a source without and with urgency. */
  private readonly onward: Int16Array = new Int16Array(2 * CENTRE);
  private readonly stroll: Int16Array = new Int16Array(2 * CENTRE);
  private readonly walk: Int16Array = new Int16Array(2 * CENTRE);
  private readonly prices: Int32Array = new Int32Array(CELLS);
  /** Each tile's cell at the last update, or 0. */
  private readonly places: Int32Array = new Int32Array(CELLS);
  /** For the tile in the i-th cell, from `i × MAX_CHOICES` on: the sources it considers, and the Gibbs kernel of each. */
  private readonly choices: Int32Array;
  private readonly kernel: Float64Array;
  private readonly choiceCounts: Int32Array;
  private readonly kernelByExcess: Float64Array = new Float64Array(TOLERANCE + 1);
  private readonly scales: Float64Array = new Float64Array(CELLS);
  private readonly demands: Float64Array = new Float64Array(CELLS);
  private readonly costs: Int32Array = new Int32Array(CELLS);
  private updates: int = 0;
  /** The work of the current call, in native nanoseconds. */
  private steps: int = 0;

  constructor(plan: Plan) {
    const cells = plan.cells;
    const span = (plan.size + 1) * STRIDE;
    this.size = plan.size;
    this.cells = cells;
    this.energies = new Int16Array(cells.length * span);
    this.choices = new Int32Array(cells.length * MAX_CHOICES);
    this.kernel = new Float64Array(cells.length * MAX_CHOICES);
    this.choiceCounts = new Int32Array(cells.length);
    for (let i = 0; i < cells.length; i++) this.keys[cells[i]] = (i + 1) * span;
    for (let excess = 0; excess <= TOLERANCE; excess++) this.kernelByExcess[excess] = exp(-excess / SOFTNESS);
    tabulate(this.onward, plan.size, onwardEnergy);
    tabulate(this.stroll, plan.size, walkEnergy);
  }

  /** Starts afresh, for these large turns. */
  setHaul(haul: int[]): void {
    for (const cell of this.cells) this.destinations[cell] = cell;
    for (let i = haul.length - 1; i >= 0; i--) rotate(this.destinations, inverseOf(haul[i]));
    this.prices.fill(0);
    this.updates = 0;
  }

  /** Works out prices and energies for the tiles as they stand on `board`. Returns the work, in native nanoseconds. */
  update(board: Int32Array, urgency: float): float {
    this.price(board, urgency);
    for (let i = 0; i < this.cells.length; i++) this.paint(i, board[this.cells[i]]);
    return this.steps;
  }

  /** Works out the prices alone. Returns the work, in native nanoseconds. */
  price(board: Int32Array, urgency: float): float {
    this.steps = 0;
    for (let i = 0; i < this.walk.length; i++) this.walk[i] = min(FAR, toInt(urgency * this.stroll[i]));
    if (this.updates++ === 0) {
      this.listChoices(board);
      this.balance(FIRST_BALANCINGS);
    }
    this.listChoices(board);
    this.balance(toInt(BALANCINGS / pow(urgency, CALM) + 0.5));
    return this.steps;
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

  private listChoices(board: Int32Array): void {
    const costs = this.costs;
    for (let i = 0; i < this.cells.length; i++) {
      const cell = this.cells[i];
      const tile = board[cell];
      // No source further off than this can beat the tile's own cell by enough to matter.
      let look = 1;
      while (
        look < LOOK && this.walk[CENTRE + look + 1] < this.onwardCost(tile, cell) - this.prices[cell] + TOLERANCE
      ) {
        look++;
      }
      const left = max(0, columnOf(cell) - look);
      const width = min(this.size - 1, columnOf(cell) + look) - left;
      const first = cellAt(max(0, rowOf(cell) - look), left);
      const last = cellAt(min(this.size - 1, rowOf(cell) + look), left);
      let least = 2 * FAR;
      for (let start = first; start <= last; start += STRIDE) {
        for (let source = start; source <= start + width; source++) {
          const cost = this.walk[CENTRE + source - cell] + this.onwardCost(tile, source);
          costs[source] = cost;
          least = min(least, cost);
        }
        this.steps += 2 * width;
      }
      let count = MAX_CHOICES + 1;
      for (let tolerance = TOLERANCE; count > MAX_CHOICES; tolerance -= 1 + (tolerance >> 2)) {
        count = 0;
        for (let start = first; start <= last; start += STRIDE) {
          for (let source = start; source <= start + width; source++) {
            if (costs[source] > least + tolerance || count++ >= MAX_CHOICES) continue;
            this.choices[i * MAX_CHOICES + count - 1] = source;
            this.kernel[i * MAX_CHOICES + count - 1] = this.kernelByExcess[costs[source] - least];
          }
        }
      }
      this.choiceCounts[i] = count;
    }
  }

  /** Raises the price of the sources in most demand, and lowers the rest. */
  private balance(rounds: int): void {
    const cells = this.cells;
    const choices = this.choices;
    const kernel = this.kernel;
    const scales = this.scales;
    const demands = this.demands;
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
        this.steps += 20 + 2 * (end - first);
      }
      for (let i = 0; i < cells.length; i++) {
        const demand = demands[cells[i]] * scales[cells[i]];
        scales[cells[i]] /= Math.max(1 / MAX_FACTOR, Math.min(MAX_FACTOR, demand));
      }
    }
    for (let i = 0; i < cells.length; i++) {
      const change = toInt(SOFTNESS * ln(scales[cells[i]]));
      this.prices[cells[i]] -= max(-TOLERANCE, min(TOLERANCE, change));
    }
  }

  /** Writes the energies of `tile`, which is in the i-th cell: at each cell nearby, those of its best source from there. */
  private paint(i: int, tile: int): void {
    const energies = this.energies;
    const walk = this.walk;
    const costs = this.costs;
    const cell = this.cells[i];
    const key = this.keys[tile];
    if (this.places[tile] !== 0) this.erase(key, this.places[tile]);
    this.places[tile] = cell;
    const left = max(0, columnOf(cell) - REACH);
    const width = min(this.size - 1, columnOf(cell) + REACH) - left;
    const first = cellAt(max(0, rowOf(cell) - REACH), left);
    const last = cellAt(min(this.size - 1, rowOf(cell) + REACH), left);
    for (let start = first; start <= last; start += STRIDE) {
      for (let at = start; at <= start + width; at++) costs[at] = this.onwardCost(tile, at);
      this.steps += width * (3 + this.choiceCounts[i]);
    }
    for (let k = 0; k < this.choiceCounts[i]; k++) {
      const source = this.choices[i * MAX_CHOICES + k];
      const onward = this.onwardCost(tile, source);
      for (let start = first; start <= last; start += STRIDE) {
        for (let at = start; at <= start + width; at++) costs[at] = min(costs[at], onward + walk[CENTRE + at - source]);
      }
    }
    const ceiling = costs[cell] + CEILING;
    for (let start = first; start <= last; start += STRIDE) {
      for (let at = start; at <= start + width; at++) {
        energies[key - at] = max(-2 * CEILING, min(0, costs[at] - ceiling));
      }
    }
  }

  private erase(key: int, cell: int): void {
    const left = max(0, columnOf(cell) - REACH);
    const right = min(this.size - 1, columnOf(cell) + REACH);
    for (let row = max(0, rowOf(cell) - REACH); row <= min(this.size - 1, rowOf(cell) + REACH); row++) {
      for (let at = cellAt(row, left); at <= cellAt(row, right); at++) this.energies[key - at] = 0;
    }
  }
}
