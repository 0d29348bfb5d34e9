import { abs, type float, type int, mul, toInt } from "../../../../host/numbers.ts";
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

/**
 * An estimate of what the small turns before and after a haul will cost.
 *
 * Each tile wants a trip from its cell to its home, and the haul offers one trip from each cell. Cut the board into
 * districts and count, for each pair of districts, the trips wanted less the trips offered. The sum of those surpluses,
 * over grids of several sizes, approximates the earth mover's distance between the two sets of trips.
 *
 * As in `Circuit`, a cursor walks through the turns, and a change there costs O(side²).
 */
export class Mismatch {
  /** For each cell at the cursor: where its tile was before the haul, and where it will be after it. */
  private readonly origins: Int32Array = new Int32Array(CELLS);
  private readonly destinations: Int32Array = new Int32Array(CELLS);
  /** The trip from `a` to `b` is counted in `surpluses[departures[grid × CELLS + a] + arrivals[grid × CELLS + b]]`. */
  private readonly departures: Int32Array = new Int32Array(GRIDS * CELLS);
  private readonly arrivals: Int32Array = new Int32Array(GRIDS * CELLS);
  private readonly surpluses: Int32Array;
  /** For each grid: the side of a district, and the cost per unit of surplus and per unit of its square. */
  private readonly sides: Float64Array = new Float64Array(GRIDS);
  private readonly sizeWeights: Float64Array = new Float64Array(GRIDS);
  private readonly squareWeights: Float64Array = new Float64Array(GRIDS);
  /** The trips that a turn alters. */
  private readonly starts: Int32Array = new Int32Array(CELLS);
  private readonly oldEnds: Int32Array = new Int32Array(CELLS);
  private readonly newEnds: Int32Array = new Int32Array(CELLS);
  private readonly oldPairs: Int32Array = new Int32Array(CELLS);
  private readonly newPairs: Int32Array = new Int32Array(CELLS);

  /** An estimate that charges its work to `budget`. Call `reset` next. */
  constructor(readonly plan: Plan, private readonly budget: Budget) {
    const size = plan.size;
    const finest = FINEST * Math.sqrt(size);
    const most = toInt(size / Math.min(finest, COARSEST * size)) + 3;
    this.surpluses = new Int32Array(GRIDS * most * most * most * most);
    let total: float = 0;
    for (let grid = 0; grid < GRIDS; grid++) {
      this.sides[grid] = finest * pow(COARSEST * size / finest, grid / (GRIDS - 1));
      total += this.sides[grid];
    }
    for (let grid = 0; grid < GRIDS; grid++) {
      const side = this.sides[grid];
      const weight = WEIGHT * size * side / total;
      this.sizeWeights[grid] = weight * (1 - SQUARE);
      this.squareWeights[grid] = weight * SQUARE * size / (side * side);
    }
  }

  /** Starts with no turns, and with the grids at new offsets. */
  reset(random: Random): void {
    const cells = this.plan.cells;
    for (let i = 0; i < cells.length; i++) {
      this.origins[cells[i]] = cells[i];
      this.destinations[cells[i]] = cells[i];
    }
    this.surpluses.fill(0);
    let pairs: int = 0;
    for (let grid = 0; grid < GRIDS; grid++) {
      const across = toInt(this.plan.size / this.sides[grid]) + 2;
      const base = grid * CELLS;
      district(this.departures, base, cells, this.sides[grid], across, random);
      district(this.arrivals, base, cells, this.sides[grid], across, random);
      for (let i = 0; i < cells.length; i++) {
        const departure: int = pairs + this.departures[base + cells[i]] * across * across;
        this.departures[base + cells[i]] = departure;
        this.surpluses[departure + this.arrivals[base + this.plan.board[cells[i]]]] += 1;
        this.surpluses[departure + this.arrivals[base + cells[i]]] -= 1;
      }
      pairs += across * across * across * across;
    }
    this.budget.spend(4 * STEP_NANOSECONDS * (GRIDS * cells.length));
  }

  /** Moves the cursor from the end of the haul, which is `turns`, to its start. */
  rewind(turns: int[]): void {
    for (let i = turns.length - 1; i >= 0; i--) {
      rotate(this.origins, inverseOf(turns[i]));
      rotate(this.destinations, inverseOf(turns[i]));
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
    const surpluses = this.surpluses;
    const oldPairs = this.oldPairs;
    const newPairs = this.newPairs;
    let change: float = 0;
    for (let grid = 0; grid < GRIDS; grid++) {
      const base = grid * CELLS;
      let sum = 0;
      let squares = 0;
      for (let i = 0; i < count; i++) {
        const departure = this.departures[base + this.starts[i]];
        const oldPair = departure + this.arrivals[base + this.oldEnds[i]];
        const newPair = departure + this.arrivals[base + this.newEnds[i]];
        const raised = surpluses[oldPair];
        surpluses[oldPair] = raised + 1;
        const lowered = surpluses[newPair];
        surpluses[newPair] = lowered - 1;
        sum += abs(raised + 1) - abs(raised) + abs(lowered - 1) - abs(lowered);
        squares += raised - lowered + 1;
        oldPairs[i] = oldPair;
        newPairs[i] = newPair;
      }
      change += this.sizeWeights[grid] * sum + this.squareWeights[grid] * squares;
      if (keep) continue;
      for (let i = 0; i < count; i++) {
        surpluses[oldPairs[i]] -= 1;
        surpluses[newPairs[i]] += 1;
      }
    }
    this.budget.spend(STEP_NANOSECONDS * (count * GRIDS));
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
        this.newEnds[count++] = this.destinations[first + mul(row, down) + mul(column, along)];
      }
    }
    return count;
  }
}

/** Numbers each cell by its district, in a grid of squares laid over the board at a random offset. */
function district(numbers: Int32Array, base: int, cells: Int32Array, side: float, across: int, random: Random): void {
  const rowOffset = random.fraction();
  const columnOffset = random.fraction();
  for (let i = 0; i < cells.length; i++) {
    const row = toInt(rowOf(cells[i]) / side + rowOffset);
    numbers[base + cells[i]] = row * across + toInt(columnOf(cells[i]) / side + columnOffset);
  }
}
