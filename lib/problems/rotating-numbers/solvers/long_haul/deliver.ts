import type { float } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import { ln, pow } from "../../../../kit/math.ts";
import { parameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { Cooling } from "../../../../search/cooling.ts";
import { CELLS, CENTRE, tabulate } from "../grid.ts";
import { HOME_POWER, homeEnergy, STEP, stragglerEnergy } from "./energy.ts";
import { type Ends, START } from "./ends.ts";
import { TurnSequence } from "./turn_sequence.ts";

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
const SWIRL_WEIGHT = parameter("swirl_weight", 0.06, 0, 0.2);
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
  const { size, cells } = ends.plans[START];
  const meanDistance = () => ends.distance() / cells.length;
  const energies = tabulate(size, homeEnergy);
  // At each end, the keys lead each tile to where the other end leaves it, and the board is the one after the open turns.
  const sides = ends.plans.map((plan) => {
    const keys = new Int32Array(CELLS);
    const sequence = new TurnSequence(plan, keys, energies, budget.remaining() / 2, random);
    return { keys, sequence, board: plan.board.slice() };
  });
  const gap = new Int32Array(CELLS);
  let sweeps = 0;

  /** Reconsiders the open turns at both ends, at a price in `STEP`s. */
  function sweep(price: float): void {
    sides.forEach(({ keys, sequence, board }, end) => {
      const other = sides[1 - end].board;
      for (const cell of cells) keys[other[cell]] = CENTRE + cell;
      if (sweeps % SWEEPS_PER_SWIRL === 0) {
        for (const cell of cells) gap[cell] = keys[board[cell]] - CENTRE;
        budget.spend(sequence.swirl.measure(gap, SWIRL_WEIGHT * STEP * price));
      }
      budget.spend(sequence.sweep(STEP * price, TEMPERATURE * STEP * price));
      sequence.outcome(board);
    });
    sweeps++;
  }

  function commit(): void {
    for (const { sequence } of sides) sequence.commitAllBut(0);
  }

  const doublings = ln(Math.max(1, budget.remaining() / cells.length / SHORT_SECONDS)) / Math.LN2;
  const lastPrice = LAST_PRICE + PRICE_PER_DOUBLING * Math.min(MAX_DOUBLINGS, doublings);
  const firstPrice = Math.max(lastPrice, FIRST_PRICE * pow(meanDistance() / 2, HOME_POWER - 1));
  const cooling = new Cooling(budget, firstPrice, lastPrice);
  for (let urging = false; !budget.expired();) {
    const price = cooling.temperature();
    if (!urging && price < URGING_PRICE * lastPrice) {
      energies.set(tabulate(size, stragglerEnergy));
      urging = true;
    }
    sweep(price);
  }
  commit();

  // The beam search is far slower at moving tiles, so a delivery that has fallen short may take its time.
  for (let price = lastPrice; price > LOWEST_PRICE && !limit.expired();) {
    const before = meanDistance();
    if (before <= SETTLING_DISTANCE) return;
    for (let i = 0; i < EXTRA_SWEEPS && !limit.expired(); i++) sweep(price);
    commit();
    if (meanDistance() >= before) price *= PRICE_CUT;
  }
}
