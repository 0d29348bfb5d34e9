import type { int } from "../../../../host/numbers.ts";
import { intParameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";

/** How hard a cube was to put back: it found a route as short as its last that evicts nobody, another route, or none. */
export const EASY = 0;
export const AWKWARD = 0.5;
export const STUCK = 1;

/** What a detour adds to the cost of a route during annealing. The prices below are in the same unit. */
export const DETOUR_COST: int = 8;
/** The price of evicting a cube that has always been stuck, over that of one that has always been easy. */
const DIFFICULTY_PRICE = intParameter("difficulty_price", 13, 0, 24);
/** The mean price of a cube that has always been awkward. */
const MIDDLE_PRICE = 7.5;
/** A price is drawn from a range of this width. */
const PRICE_SPREAD = 7;
/** The weight of the latest outcome in a cube's difficulty. */
const LEARNING_RATE = 0.05;

/** Learns which cubes are hard to put back, so that routes evict the others. */
export class Difficulties {
  /** By cube: a moving average of its outcomes. */
  private readonly averages: Float64Array;

  constructor(cubes: int) {
    this.averages = new Float64Array(cubes).fill(AWKWARD);
  }

  record(cube: int, outcome: number): void {
    this.averages[cube] += LEARNING_RATE * (outcome - this.averages[cube]);
  }

  /** Writes a random price for each cube, from 1 to 23. */
  drawPrices(prices: Int32Array, random: Random): void {
    for (let cube = 0; cube < prices.length; cube++) {
      const price = MIDDLE_PRICE + DIFFICULTY_PRICE * (this.averages[cube] - AWKWARD);
      prices[cube] = Math.max(1, price + PRICE_SPREAD * (random.fraction() - 0.5));
    }
  }
}
