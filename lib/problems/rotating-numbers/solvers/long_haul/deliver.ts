import type { Budget } from "../../../../kit/budget.ts";
import { ln, pow } from "../../../../kit/math.ts";
import { parameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { Cooling } from "../../../../search/cooling.ts";
import { clamp, tabulate } from "../grid.ts";
import { HOME_POWER, homeEnergy, STEP, stragglerEnergy } from "./energy.ts";
import type { Ends } from "./ends.ts";
import { TurnSequence } from "./turn_sequence.ts";

/** The price of a turn at the start, in steps of a tile at the mean distance, and at the end, in `STEP`s. */
const FIRST_PRICE = parameter("deliver_first_price", 4.2, 2, 8);
const LAST_PRICE = parameter("deliver_last_price", 1.7, 0.7, 3);
/** A wide beam is better at the last steps, so the last price rises each time its time per cell doubles from this. */
const SHORT_SECONDS = 4.5e-4;
const PRICE_PER_DOUBLING = parameter("price_per_doubling", 0.2, 0, 0.4);
const MAX_DOUBLINGS = 6;
/** The greatest mean distance from home at which the delivery may end. */
const SETTLING_DISTANCE = 2.5;
/** Past its budget, the delivery looks at the distance after this many sweeps, and cuts a price that gained nothing. */
const EXTRA_SWEEPS = 16;
const PRICE_CUT = 0.8;
const LOWEST_PRICE = 0.2;
/** What undoing one winding is worth, as a share of the price, per winding of the eddy. */
const SWIRL_WEIGHT = parameter("swirl_weight", 0.06, 0, 0.2);
const SWEEPS_PER_SWIRL = 8;
const SWIRL_NANOSECONDS = 30;
/** Below this many times the last price, most tiles are near home, and the stragglers are urged on. */
const URGING_PRICE = parameter("urging_price", 1.6, 1, 3);
/** The temperature, as a share of the price. */
const TEMPERATURE = parameter("deliver_heat", 0.14, 0.05, 0.25);

/**
 * Brings every tile to within a cell or two of home, with small turns that get cheaper over `share` of `available`. The
 * beam search gets the rest, unless the tiles are still too far from home for it.
 */
export function deliver(ends: Ends, available: Budget, share: number, random: Random): void {
  const budget = available.share(share);
  const { puzzle, gaps } = ends;
  const energies = tabulate(puzzle.size, homeEnergy);
  const sequences = ends.turns.slice(0, ends.count)
    .map((turns) => new TurnSequence(puzzle, turns, energies, budget.share(1 / ends.count), random));
  let sweeps = 0;

  /** Reconsiders the open turns at each end, at a price in `STEP`s. */
  function sweep(price: number): void {
    sequences.forEach((sequence, end) => {
      if (sweeps % SWEEPS_PER_SWIRL === 0) {
        sequence.swirl.measure(gaps[end], SWIRL_WEIGHT * STEP * price);
        budget.spend(SWIRL_NANOSECONDS * puzzle.cells.length);
      }
      sequence.sweep(gaps[end], STEP * price, TEMPERATURE * STEP * price);
      ends.invert(end);
    });
    sweeps++;
  }

  const doublings = ln((1 - share) * available.remaining() / puzzle.cells.length / SHORT_SECONDS) /
    Math.LN2;
  const lastPrice = LAST_PRICE + PRICE_PER_DOUBLING * clamp(doublings, 0, MAX_DOUBLINGS);
  const firstPrice = Math.max(lastPrice, FIRST_PRICE * pow(ends.meanDistance() / 2, HOME_POWER - 1));
  const cooling = new Cooling(budget, firstPrice, lastPrice);
  while (!budget.expired() && cooling.temperature() >= URGING_PRICE * lastPrice) sweep(cooling.temperature());
  energies.set(tabulate(puzzle.size, stragglerEnergy));
  while (!budget.expired()) sweep(cooling.temperature());

  // The beam search is far slower at moving tiles, so a delivery that has fallen short may take its time.
  for (let price = lastPrice; price > LOWEST_PRICE && !available.expired();) {
    const before = ends.meanDistance();
    if (before <= SETTLING_DISTANCE) return;
    for (let i = 0; i < EXTRA_SWEEPS && !available.expired(); i++) sweep(price);
    if (ends.meanDistance() >= before) price *= PRICE_CUT;
  }
}
