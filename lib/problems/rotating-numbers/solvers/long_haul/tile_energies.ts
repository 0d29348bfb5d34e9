import type { Budget } from "../../../../kit/budget.ts";
import { intParameter, parameter } from "../../../../kit/parameter.ts";
import { around, type Board, CELLS, cellsIn, CENTRE, clamp, STRIDE } from "../grid.ts";
import type { Plan } from "../plan.ts";
import { STEP } from "./energy.ts";
import type { SinkhornPrices } from "./sinkhorn.ts";

/** How far around a tile its energies are worked out; further off they count as `CEILING` worse than where it is. */
const REACH = intParameter("seat_reach", 5, 3, 8);
const CEILING = Math.floor(parameter("seat_ceiling", 40, 10, 80) * STEP);

/** What it costs each tile to stand in the cells near it before the haul: the energy of its best source from there. */
export class TileEnergies {
  /** The energy of a tile in `cell` is `table[CENTRE + key - cell]`, for the tile's key; 0 is the worst. */
  readonly table: Int16Array;
  private readonly span: number;

  constructor(private readonly puzzle: Plan, private readonly budget: Budget) {
    this.span = (puzzle.size + 1) * STRIDE;
    this.table = new Int16Array(CENTRE + puzzle.cells.length * this.span);
  }

  /** Fills the table for the tiles as they stand on `board`. Returns a board of their keys. */
  update(board: Board, prices: SinkhornPrices): Board {
    const { puzzle: { cells, size }, table } = this;
    const { walk } = prices;
    const keys = new Int32Array(CELLS);
    // A key belongs to the cell that the tile is in now, so each update overwrites the same entries.
    cells.forEach((cell, i) => {
      const tile = board[cell];
      const sources = prices.claims[i].map(({ source }) => ({ source, onward: prices.onwardCost(tile, source) }));
      const energyAt = (at: number) =>
        sources.reduce(
          (least, { source, onward }) => Math.min(least, walk[CENTRE + at - source] + onward),
          prices.onwardCost(tile, at),
        );
      const ceiling = energyAt(cell) + CEILING;
      const near = cellsIn(around(cell, REACH), size);
      keys[cell] = i * this.span;
      for (const at of near) table[CENTRE + keys[cell] - at] = clamp(energyAt(at) - ceiling, -2 * CEILING, 0);
      this.budget.spend(near.length * (3 + sources.length));
    });
    return keys;
  }
}
