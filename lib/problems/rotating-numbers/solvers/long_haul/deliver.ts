import { type float, type int } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import { ln, pow } from "../../../../kit/math.ts";
import { parameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { geometric } from "../../../../search/cooling.ts";
import { CELLS, CENTRE, tabulate } from "../grid.ts";
import { Circuit } from "./circuit.ts";
import { HOME_POWER, homeEnergy, STEP, stragglerEnergy } from "./energy.ts";
import { type Ends, FINISH, START } from "./ends.ts";

/** The price of a turn at the start, in steps of a tile at the mean distance, and at the end, in `STEP`s. */
const FIRST_PRICE = parameter("deliver_first_price", 4.2, 2, 8);
const LAST_PRICE = parameter("deliver_last_price", 1.7, 0.7, 3);
/** A wide beam is better at the last steps, so the last price rises with each doubling of this much time per cell. */
const SHORT_SECONDS = 2.5e-4;
const PRICE_PER_DOUBLING = parameter("price_per_doubling", 0.2, 0, 0.4);
const MAX_DOUBLINGS = 5;
/** The greatest mean distance from home at which the delivery may end. */
const SETTLING_DISTANCE = 2.5;
/** Past its budget, the delivery looks at the distance after this many sweeps, and cuts a price that gained nothing. */
const EXTRA_SWEEPS = 16;
const PRICE_CUT = 0.8;
const LOWEST_PRICE = 0.2;
/** What undoing one winding is worth, as a share of the price, per winding of the eddy. */
const SWIRL_WEIGHT = parameter("swirl_weight", 0.022, 0, 0.2);
const SWEEPS_PER_SWIRL = 4;
/** Below this many times the last price, most tiles are near home, and the stragglers are urged on. */
const URGING_PRICE = parameter("urging_price", 1.6, 1, 3);
/** The temperature, as a share of the price. */
const TEMPERATURE = parameter("deliver_heat", 0.14, 0.05, 0.25);

/**
 * Brings every tile to within a cell or two of home, with small turns that get cheaper as `budget` runs out. It goes on
 * towards `limit` only while the tiles are too far from home for the beam search.
 */
export function deliver(ends: Ends, budget: Budget, limit: Budget, random: Random): void {
  const plan = ends.plans[START];
  const delivery = new Delivery(ends, budget, random);
  const doublings = ln(Math.max(1, budget.remaining() / plan.cells.length / SHORT_SECONDS)) / Math.LN2;
  const lastPrice = LAST_PRICE + PRICE_PER_DOUBLING * Math.min(MAX_DOUBLINGS, doublings);
  const firstPrice = Math.max(lastPrice, FIRST_PRICE * pow(meanDistance(ends) / 2, HOME_POWER - 1));
  while (!budget.expired()) {
    const price = geometric(firstPrice, lastPrice, budget.progress());
    if (price < URGING_PRICE * lastPrice) delivery.urgeStragglers();
    delivery.sweep(price);
  }
  delivery.commit();

  // The beam search is far slower at moving tiles, so a delivery that has fallen short may take its time.
  for (let price = lastPrice; price > LOWEST_PRICE && !limit.expired();) {
    const before = meanDistance(ends);
    if (before <= SETTLING_DISTANCE) return;
    for (let i = 0; i < EXTRA_SWEEPS && !limit.expired(); i++) delivery.sweep(price);
    delivery.commit();
    if (meanDistance(ends) >= before) price *= PRICE_CUT;
  }
}

function meanDistance(ends: Ends): float {
  return ends.distance() / ends.plans[START].cells.length;
}

/** A circuit at each end, whose energy is each tile's distance from home, with a preference for turns that unwind eddies. */
class Delivery {
  private readonly size: int;
  private readonly energies: Int16Array;
  private readonly cells: Int32Array;
  /** By end: its circuit, and that circuit's keys, which lead each tile to where the other end leaves it. */
  private readonly circuits: Circuit[] = [];
  private readonly keys: Int32Array[] = [new Int32Array(CELLS), new Int32Array(CELLS)];
  /** By end, the board that its open turns lead to. */
  private readonly boards: Int32Array[] = [new Int32Array(CELLS), new Int32Array(CELLS)];
  private readonly gap: Int32Array = new Int32Array(CELLS);
  private sweeps: int = 0;
  private urging: boolean = false;

  constructor(ends: Ends, private readonly budget: Budget, random: Random) {
    const energies = new Int16Array(2 * CENTRE);
    this.size = ends.plans[START].size;
    this.cells = ends.plans[START].cells;
    this.energies = energies;
    tabulate(energies, this.size, homeEnergy);
    for (let end = START; end <= FINISH; end++) {
      this.circuits.push(new Circuit(ends.plans[end], this.keys[end], energies, budget.remaining() / 2, random));
      this.boards[end].set(ends.plans[end].board);
    }
  }

  /** Reconsiders the open turns at a price in `STEP`s. */
  sweep(price: float): void {
    const cells = this.cells;
    for (let end = START; end <= FINISH; end++) {
      const circuit = this.circuits[end];
      const keys = this.keys[end];
      const board = this.boards[end];
      const other = this.boards[1 - end];
      for (const cell of cells) keys[other[cell]] = CENTRE + cell;
      if (this.sweeps % SWEEPS_PER_SWIRL === 0) {
        for (const cell of cells) this.gap[cell] = keys[board[cell]] - CENTRE;
        this.budget.spend(circuit.swirl.measure(this.gap, SWIRL_WEIGHT * STEP * price));
      }
      this.budget.spend(circuit.sweep(STEP * price, TEMPERATURE * STEP * price));
      circuit.outcome(board);
    }
    this.sweeps++;
  }

  /** From now on, far tiles weigh still more. */
  urgeStragglers(): void {
    if (!this.urging) tabulate(this.energies, this.size, stragglerEnergy);
    this.urging = true;
  }

  /** Plays the open turns on the plans. */
  commit(): void {
    for (let end = START; end <= FINISH; end++) this.circuits[end].commitAllBut(0);
  }
}
