import type { float, int } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import { pow } from "../../../../kit/math.ts";
import { intParameter, parameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import {
  CELLS,
  columnOf,
  cornerOf,
  HALF,
  inverseOf,
  quartersOf,
  RIGHT,
  rotate,
  rowOf,
  sideOf,
  STRIDE,
  undoing,
} from "../grid.ts";
import type { Plan } from "../plan.ts";

/** More grids are slower, but harder to fool. */
const GRIDS = intParameter("mismatch_grids", 4, 2, 16);
/** The side of a district: in the coarsest grid as a share of N, in the finest as a multiple of √N. */
const COARSEST = parameter("mismatch_coarsest", 0.58, 0.3, 0.8);
const FINEST = parameter("mismatch_finest", 1.7, 0.7, 3);
/** The cost of small turns that a unit of surplus causes, per cell of the board's side. */
const WEIGHT = parameter("mismatch_weight", 0.067, 0.02, 0.3);
/** A surplus counts by its size, and for this share by its square. */
const SQUARE = parameter("mismatch_square", 0.25, 0, 1);
const STEP_NANOSECONDS = 5.5;

/** One way to cut the board into square districts. */
interface Grid {
  /** The side of a district, and the most districts that a row of the board meets. */
  side: float;
  across: int;
  /** The cost per unit of surplus, and per unit of its square. */
  sizeWeight: float;
  squareWeight: float;
  /** The trip from `a` to `b` is counted in `surpluses[departures[a] + arrivals[b]]`. */
  departures: Int32Array;
  arrivals: Int32Array;
  surpluses: Int32Array;
}

/**
 * An estimate of what the small turns before and after a haul will cost.
 *
 * Each tile wants a trip from its cell to its home, and the haul offers one trip from each cell. Cut the board into
 * districts and count, for each pair of districts, the trips wanted less the trips offered. The sum of those surpluses,
 * over grids of several sizes, approximates the earth mover's distance between the two sets of trips.
 *
 * As in `TurnSequence`, a cursor walks through the turns, and a change there costs O(side²).
 */
export class Mismatch {
  /** For each cell at the cursor: where its tile was before the haul, and where it will be after it. */
  private readonly origins = new Int32Array(CELLS);
  private readonly destinations = new Int32Array(CELLS);
  private readonly grids: Grid[];
  /** The trips that a turn alters. */
  private readonly starts = new Int32Array(CELLS);
  private readonly oldEnds = new Int32Array(CELLS);
  private readonly newEnds = new Int32Array(CELLS);
  private readonly oldPairs = new Int32Array(CELLS);
  private readonly newPairs = new Int32Array(CELLS);

  /** An estimate that charges its work to `budget`. Call `reset` next. */
  constructor(readonly plan: Plan, private readonly budget: Budget) {
    const { size } = plan;
    const finest = FINEST * Math.sqrt(size);
    const sides = Array.from({ length: GRIDS }, (_, i) => finest * pow(COARSEST * size / finest, i / (GRIDS - 1)));
    const total = sides.reduce((sum, side) => sum + side, 0);
    this.grids = sides.map((side) => {
      const across: int = Math.floor(size / side + 2);
      const weight = WEIGHT * size * side / total;
      return {
        side,
        across,
        sizeWeight: weight * (1 - SQUARE),
        squareWeight: weight * SQUARE * size / (side * side),
        departures: new Int32Array(CELLS),
        arrivals: new Int32Array(CELLS),
        surpluses: new Int32Array(across * across * across * across),
      };
    });
  }

  /** Starts with no turns, and with the grids at new offsets. */
  reset(random: Random): void {
    const { cells, board } = this.plan;
    for (const cell of cells) this.origins[cell] = this.destinations[cell] = cell;
    for (const grid of this.grids) {
      const { across, departures, arrivals, surpluses } = grid;
      numberDistricts(departures, across * across, grid, cells, random);
      numberDistricts(arrivals, 1, grid, cells, random);
      surpluses.fill(0);
      for (const cell of cells) {
        surpluses[departures[cell] + arrivals[board[cell]]]++;
        surpluses[departures[cell] + arrivals[cell]]--;
      }
    }
    this.budget.spend(4 * STEP_NANOSECONDS * GRIDS * cells.length);
  }

  /** Moves the cursor from the end of the haul, which is `turns`, to its start. */
  rewind(turns: int[]): void {
    for (const turn of undoing(turns)) {
      rotate(this.origins, turn);
      rotate(this.destinations, turn);
    }
  }

  /** What putting `turn` in at the cursor would add to the estimate. */
  change(turn: int): float {
    return this.reroute(turn, false);
  }

  /** Puts `turn` in, just before the cursor. */
  insert(turn: int): void {
    this.reroute(turn, true);
    rotate(this.origins, turn);
  }

  /** Takes out `turn`, which comes right after the cursor. */
  remove(turn: int): void {
    rotate(this.origins, turn);
    rotate(this.destinations, turn);
    this.insert(inverseOf(turn));
  }

  private reroute(turn: int, keep: boolean): float {
    const count = this.listTrips(turn);
    const { starts, oldEnds, newEnds, oldPairs, newPairs } = this;
    let change: float = 0;
    for (const { sizeWeight, squareWeight, departures, arrivals, surpluses } of this.grids) {
      let sum: int = 0;
      let squares: int = 0;
      for (let i = 0; i < count; i++) {
        const departure = departures[starts[i]];
        const oldPair = departure + arrivals[oldEnds[i]];
        const newPair = departure + arrivals[newEnds[i]];
        const raised = surpluses[oldPair];
        surpluses[oldPair] = raised + 1;
        const lowered = surpluses[newPair];
        surpluses[newPair] = lowered - 1;
        sum += Math.abs(raised + 1) - Math.abs(raised) + Math.abs(lowered - 1) - Math.abs(lowered);
        squares += raised - lowered + 1;
        oldPairs[i] = oldPair;
        newPairs[i] = newPair;
      }
      change += sizeWeight * sum + squareWeight * squares;
      if (keep) continue;
      for (let i = 0; i < count; i++) {
        surpluses[oldPairs[i]]--;
        surpluses[newPairs[i]]++;
      }
    }
    this.budget.spend(STEP_NANOSECONDS * count * GRIDS);
    return change;
  }

  private listTrips(turn: int): int {
    const corner = cornerOf(turn);
    const span = sideOf(turn) - 1;
    const quarters = quartersOf(turn);
    // Where the top-left cell goes, and what a step along a row or down a column becomes.
    const first = corner + (quarters === RIGHT ? span : quarters === HALF ? span * (STRIDE + 1) : span * STRIDE);
    const along = quarters === RIGHT ? STRIDE : quarters === HALF ? -1 : -STRIDE;
    const down = quarters === RIGHT ? -1 : quarters === HALF ? -STRIDE : 1;
    let count = 0;
    for (let row = 0; row <= span; row++) {
      for (let column = 0; column <= span; column++) {
        const cell = corner + row * STRIDE + column;
        this.starts[count] = this.origins[cell];
        this.oldEnds[count] = this.destinations[cell];
        this.newEnds[count++] = this.destinations[first + Math.imul(row, down) + Math.imul(column, along)];
      }
    }
    return count;
  }
}

/** Numbers each cell by its district, times `scale`, with the grid laid over the board at a random offset. */
function numberDistricts(numbers: Int32Array, scale: int, grid: Grid, cells: Int32Array, random: Random): void {
  const [rowOffset, columnOffset] = [random.fraction(), random.fraction()];
  for (const cell of cells) {
    const row: int = Math.floor(rowOf(cell) / grid.side + rowOffset);
    const column: int = Math.floor(columnOf(cell) / grid.side + columnOffset);
    const district: int = row * grid.across + column;
    numbers[cell] = Math.imul(scale, district);
  }
}
