import type { Budget } from "../../../../kit/budget.ts";
import { intParameter, parameter } from "../../../../kit/parameter.ts";
import type { Random } from "../../../../kit/random.ts";
import { geometric } from "../../../../search/cooling.ts";
import { cellAt, CELLS, columnOf, rotate, rowOf, sortedBoard, type Turn, undoing } from "../grid.ts";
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
const TRIP_NANOSECONDS = 5.5;

/** A trip through the haul that a turn gives another end. */
interface Detour {
  start: number;
  oldEnd: number;
  newEnd: number;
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
  /** The turns before the cursor. */
  readonly turns: Turn[] = [];
  /** For each cell at the cursor: where its tile was before the haul, and where it will be after it. */
  private readonly origins = sortedBoard();
  private readonly destinations = sortedBoard();
  private readonly grids: Grid[];

  /** A haul with no turns yet. It charges its work to `budget`. */
  constructor(puzzle: Plan, private readonly budget: Budget, random: Random) {
    const finest = FINEST * Math.sqrt(puzzle.size), coarsest = COARSEST * puzzle.size;
    const sides = Array.from({ length: GRIDS }, (_, i) => geometric(finest, coarsest, i / (GRIDS - 1)));
    const total = sides.reduce((sum, side) => sum + side);
    this.grids = sides.map((side) => new Grid(puzzle, side, WEIGHT * puzzle.size * side / total, random));
    budget.spend(4 * TRIP_NANOSECONDS * GRIDS * puzzle.cells.length);
  }

  /** Moves the cursor to the start, and returns the turns that it went back over. */
  rewind(): Turn[] {
    for (const turn of undoing(this.turns)) {
      rotate(this.origins, turn);
      rotate(this.destinations, turn);
    }
    return this.turns.splice(0);
  }

  /** What putting `turn` in at the cursor would add to the estimate. */
  change(turn: Turn): number {
    const detours = this.detoursOf(turn);
    return this.grids.reduce((sum, grid) => sum + grid.change(detours), 0);
  }

  /** Puts `turn` in, just before the cursor. */
  insert(turn: Turn): void {
    this.reroute(turn);
    rotate(this.origins, turn);
    this.turns.push(turn);
  }

  /** Takes out `turn`, which comes right after the cursor. Returns what it added to the estimate. */
  remove(turn: Turn): number {
    rotate(this.origins, turn);
    rotate(this.destinations, turn);
    const change = this.reroute(turn.inverse());
    rotate(this.origins, turn.inverse());
    return -change;
  }

  private reroute(turn: Turn): number {
    const detours = this.detoursOf(turn);
    return this.grids.reduce((sum, grid) => sum + grid.reroute(detours), 0);
  }

  private detoursOf(turn: Turn): Detour[] {
    const { origins, destinations } = this;
    const detours = [];
    for (let down = 0; down < turn.side; down++) {
      for (let across = 0; across < turn.side; across++) {
        const from = cellAt(turn.row + down, turn.column + across), to = turn.target(down, across);
        detours.push({ start: origins[from], oldEnd: destinations[from], newEnd: destinations[to] });
      }
    }
    this.budget.spend(TRIP_NANOSECONDS * detours.length * GRIDS);
    return detours;
  }
}

/** One way to cut the board into square districts. */
class Grid {
  /** The trip from `a` to `b` is counted in `surpluses[departures[a] + arrivals[b]]`. */
  private readonly surpluses: Int32Array;
  private readonly trial: Int32Array;
  private readonly departures = new Int32Array(CELLS);
  private readonly arrivals = new Int32Array(CELLS);
  /** The cost per unit of surplus, and per unit of its square. */
  private readonly sizeWeight: number;
  private readonly squareWeight: number;

  /** Districts of `side` cells, laid over the board at a random offset for each end of a trip. */
  constructor({ size, cells, board }: Plan, side: number, weight: number, random: Random) {
    const { departures, arrivals } = this;
    const across = Math.floor(size / side + 2);
    const districts = across * across;
    const [a, b, c, d] = Array.from({ length: 4 }, () => random.fraction());
    const districtOf = (cell: number, down: number, right: number) =>
      Math.floor(rowOf(cell) / side + down) * across + Math.floor(columnOf(cell) / side + right);
    for (const cell of cells) {
      departures[cell] = districts * districtOf(cell, a, b);
      arrivals[cell] = districtOf(cell, c, d);
    }
    this.surpluses = new Int32Array(districts * districts);
    for (const cell of cells) {
      this.surpluses[departures[cell] + arrivals[board[cell]]]++;
      this.surpluses[departures[cell] + arrivals[cell]]--;
    }
    this.trial = this.surpluses.slice();
    this.sizeWeight = weight * (1 - SQUARE);
    this.squareWeight = weight * SQUARE * size / (side * side);
  }

  /** What the detours would add to the estimate. */
  change(detours: Detour[]): number {
    this.trial.set(this.surpluses);
    return this.reroute(detours, this.trial);
  }

  /** Counts the detours, and returns what they add to the estimate. */
  reroute(detours: Detour[], surpluses = this.surpluses): number {
    const { departures, arrivals } = this;
    let sizes = 0, squares = 0;
    for (const { start, oldEnd, newEnd } of detours) {
      const raised = surpluses[departures[start] + arrivals[oldEnd]]++;
      const lowered = --surpluses[departures[start] + arrivals[newEnd]];
      // Between x and x + 1, |x| rises by 1 or falls by 1, and x² / 2 rises by x + 1/2.
      sizes += Number(lowered < 0) - Number(raised < 0);
      squares += raised - lowered;
    }
    return 2 * this.sizeWeight * sizes + this.squareWeight * squares;
  }
}
