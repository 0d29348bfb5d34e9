import { intParameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";

/** How hard a cube was to put back: it found a route as short as its last that evicts nobody, another route, or none. */
export const EASY = 0;
export const AWKWARD = 0.5;
export const STUCK = 1;

/** What a detour adds to the cost of a route during annealing. The prices below are in the same unit. */
export const DETOUR_PRICE = 8;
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
  private readonly averages: number[];

  constructor(cubes: number) {
    this.averages = new Array<number>(cubes).fill(AWKWARD);
  }

  record(cube: number, outcome: number): void {
    this.averages[cube] += LEARNING_RATE * (outcome - this.averages[cube]);
  }

  /** A random price for each cube, from 1 to 23. */
  drawPrices(random: Random): number[] {
    return this.averages.map((average) => {
      const price = MIDDLE_PRICE + DIFFICULTY_PRICE * (average - AWKWARD) + PRICE_SPREAD * (random.fraction() - 0.5);
      return Math.max(1, Math.floor(price));
    });
  }
}
