import type { Budget } from "../../../../kit/budget.ts";
import { exp, ln, pow } from "../../../../kit/math.ts";
import { intParameter, parameter } from "../../../../kit/parameter.ts";
import {
  around,
  type Board,
  CELLS,
  cellsIn,
  CENTRE,
  clamp,
  distance,
  MAX_SIZE,
  rotate,
  sortedBoard,
  tabulate,
  type Turn,
  undoing,
} from "../grid.ts";
import type { Plan } from "../plan.ts";
import { onwardEnergy, STEP, walkEnergy } from "./energy.ts";

/** How far a tile looks for a source, in rows and in columns. */
const LOOK = intParameter("seat_look", 10, 5, 16);
/** How evenly a tile spreads its claim over sources of nearly equal cost, in energy. */
const SOFTNESS = parameter("seat_softness", 2.1, 0.3, 5) * STEP;
/** A tile considers the sources that cost at most this much more than its best, but no more than so many. */
const TOLERANCE = Math.floor(parameter("seat_tolerance", 10, 3, 30) * STEP);
const MAX_CLAIMS = 64;
/** Rounds of pricing: to begin with, and at each update. */
const FIRST_BALANCINGS = intParameter("first_balancings", 60, 0, 200);
const BALANCINGS = intParameter("balancings", 17, 0, 50);
/** As the urgency grows, prices only unsettle the tiles, so the balancings fall by this power of it. */
const CALM = parameter("seat_calm", 0.8, 0, 2);
/** One balancing changes a source's scale by at most this factor. */
const MAX_FACTOR = 1.3;
/** The greatest energy of a walk, so that it fits its table. */
const FAR = 30000;

const ONWARD = tabulate(MAX_SIZE, onwardEnergy);
const WALK = tabulate(MAX_SIZE, walkEnergy);
/** The Gibbs kernel, by how much more a source costs than the best. */
const KERNEL = Array.from({ length: TOLERANCE + 1 }, (_, excess) => exp(-excess / SOFTNESS));

/** How much a tile wants a source. */
interface Claim {
  source: number;
  weight: number;
}

/**
 * Prices for the cells before a haul, by Sinkhorn's algorithm for optimal transport. The large turns take each source
 * cell to a known destination. A tile weighs the walk to a source against the walk home from its destination. The prices
 * are set so that each source is wanted by one tile on average.
 */
export class SinkhornPrices {
  /** The energy of the walk to a source, by displacement. */
  walk = WALK;
  /** The claims of the tile in each of the puzzle's cells. */
  claims: Claim[][] = [];
  /** Where the haul takes each source. */
  private readonly destinations = sortedBoard();
  private readonly prices = new Int32Array(CELLS);
  private readonly scales = new Float64Array(CELLS);

  constructor(private readonly puzzle: Plan, haul: Turn[], private readonly budget: Budget) {
    for (const turn of undoing(haul)) rotate(this.destinations, turn);
  }

  /** Works out the prices for the tiles as they stand on `board`, with the walk to a source `urgency` times as dear. */
  update(board: Board, urgency: number): void {
    this.walk = WALK.map((energy) => Math.min(FAR, urgency * energy));
    if (this.claims.length === 0) this.balance(board, FIRST_BALANCINGS);
    this.balance(board, Math.round(BALANCINGS / pow(urgency, CALM)));
  }

  /** The energy that `tile` is left with after the haul if it takes `source`, plus the source's price. */
  onwardCost(tile: number, source: number): number {
    return ONWARD[CENTRE + tile - this.destinations[source]] + this.prices[source];
  }

  /** How far all tiles expect to walk, before and after the haul, by the last prices for `board`. */
  expectedDistance(board: Board): number {
    let sum = 0;
    this.puzzle.cells.forEach((cell, i) => {
      let total = 0, weighted = 0;
      for (const { source, weight } of this.claims[i]) {
        const chance = weight * this.scales[source];
        total += chance;
        weighted += chance * (distance(cell, source) + distance(this.destinations[source], board[cell]));
      }
      sum += weighted / total;
    });
    return sum;
  }

  /** Sinkhorn iterations, which raise the price of the sources in most demand and lower the rest. */
  private balance(board: Board, rounds: number): void {
    const { puzzle: { cells }, scales, prices } = this;
    this.claims = cells.map((cell) => this.claimsOf(board[cell], cell));
    const demands = new Float64Array(CELLS);
    scales.fill(1);
    for (let round = 0; round < rounds; round++) {
      for (const claims of this.claims) {
        const share = 1 / claims.reduce((total, { source, weight }) => total + weight * scales[source], 0);
        for (const { source, weight } of claims) demands[source] += weight * share;
        this.budget.spend(20 + 2 * claims.length);
      }
      for (const source of cells) {
        scales[source] /= clamp(demands[source] * scales[source], 1 / MAX_FACTOR, MAX_FACTOR);
        demands[source] = 0;
      }
    }
    for (const source of cells) {
      prices[source] -= clamp(Math.trunc(SOFTNESS * ln(scales[source])), -TOLERANCE, TOLERANCE);
    }
  }

  /** The sources that `tile` considers from `cell`. */
  claimsOf(tile: number, cell: number): Claim[] {
    const { walk } = this;
    // No source further off than this can beat the tile's own cell by enough to matter.
    const longestWalk = this.onwardCost(tile, cell) - this.prices[cell] + TOLERANCE;
    let look = 1;
    while (look < LOOK && walk[CENTRE + look + 1] < longestWalk) look++;

    const sources = cellsIn(around(cell, look), this.puzzle.size);
    const costs = sources.map((source) => walk[CENTRE + source - cell] + this.onwardCost(tile, source));
    const least = costs.reduce((a, b) => Math.min(a, b));
    this.budget.spend(400 + 2 * sources.length);
    for (let tolerance = TOLERANCE;; tolerance -= 1 + Math.floor(tolerance / 4)) {
      const claims: Claim[] = [];
      costs.forEach((cost, i) => {
        if (cost <= least + tolerance) claims.push({ source: sources[i], weight: KERNEL[cost - least] });
      });
      if (claims.length <= MAX_CLAIMS || tolerance === 0) return claims;
    }
  }
}
