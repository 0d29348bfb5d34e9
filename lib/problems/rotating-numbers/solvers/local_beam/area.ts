import { div, type float, type int } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import { Beam, type BeamSpace } from "../../../../search/beam.ts";
import { Visited } from "../../../../search/visited.ts";
import { BoardHash } from "../board_hash.ts";
import {
  cellAt,
  CENTRE,
  columnOf,
  cornerOf,
  distance,
  LEFT,
  quartersOf,
  RIGHT,
  rowOf,
  sideOf,
  tabulate,
  turnOf,
} from "../grid.ts";
import type { Plan } from "../plan.ts";
import { doubleChange, leftOf, rightOf, roleChanges, ROLES, tripleChange, turnPatch } from "../small_turns.ts";

/** The largest side of an area. */
export const MAX_SIDE: int = 10;
/** A state's value is this many times its score, plus the extra weight of far tiles. */
const SCORE_WEIGHT = 4;
const VISITED_BITS = 18;
/** The work of one state in a layer, per cell of the area. */
const CELL_NANOSECONDS = 25;

/** What a tile adds to the value, per unit of P. */
function tileValue(rows: int, columns: int): int {
  return (SCORE_WEIGHT + Math.max(rows, columns)) * (rows + columns);
}

/** Beam search over the 2×2 and 3×3 turns inside a rectangle of the board. */
export class Area implements BeamSpace {
  readonly beam: Beam;
  private readonly changes: Int32Array;
  private readonly hash = new BoardHash();
  private readonly visited = new Visited(VISITED_BITS);
  /** Each state's tiles, by columns. */
  private readonly states: Int16Array;
  private readonly entries = new Int32Array(MAX_SIDE * MAX_SIDE);
  private top: int = 0;
  private left: int = 0;
  private rows: int = 0;
  private columns: int = 0;
  private cells: int = 0;

  constructor(size: int, maxWidth: int) {
    this.beam = new Beam(maxWidth, 2);
    this.changes = roleChanges(tabulate(size, tileValue), size);
    this.states = new Int16Array(this.beam.slots * MAX_SIDE * MAX_SIDE);
  }

  /** Starts a search in the square of side `side` at `top`, `left`, cut to the board. */
  start(plan: Plan, top: int, left: int, side: int, width: int): void {
    this.top = Math.max(0, top);
    this.left = Math.max(0, left);
    this.rows = Math.min(plan.size, top + side) - this.top;
    this.columns = Math.min(plan.size, left + side) - this.left;
    this.cells = this.rows * this.columns;
    this.beam.start(width);
    this.visited.clear();
    this.visited.add(0);
    for (let i = 0; i < this.cells; i++) this.states[i] = plan.board[this.cellOf(i)];
  }

  /** The work of one state, in native nanoseconds. */
  stateNanoseconds(): float {
    return CELL_NANOSECONDS * this.cells;
  }

  /** Goes one layer deeper. Returns false when no state is left. */
  advance(width: int, budget: Budget): boolean {
    budget.spend(this.stateNanoseconds() * this.beam.size);
    return this.beam.advance(this, width);
  }

  /** How much the best state of this layer adds to the value, its turns' cost included. */
  valueChange(penalty: int): float {
    return SCORE_WEIGHT * this.beam.depth + penalty * this.beam.value(this.beam.slot(0));
  }

  /** The summed distance from home of the area's tiles, in the best state of this layer. */
  distance(): int {
    let sum = 0;
    for (let i = 0; i < this.cells; i++) {
      sum += distance(this.states[this.beam.slot(0) * this.cells + i], this.cellOf(i));
    }
    return sum;
  }

  expand(slot: int, beam: Beam): void {
    const { rows, states, entries, changes } = this;
    const first: int = slot * this.cells;
    for (let column = 0; column < this.columns; column++) {
      for (let row = 0; row < rows; row++) {
        const at: int = column * rows + row;
        entries[at] = (CENTRE + states[first + at] - cellAt(this.top + row, this.left + column)) * ROLES;
      }
    }
    const value = beam.value(slot);
    for (let side = 2; side <= 3; side++) {
      let room = beam.cutoff(side - 1) - value;
      for (let column: int = 0; column + side <= this.columns; column++) {
        for (let row: int = 0; row + side <= rows; row++) {
          const at: int = column * rows + row;
          const pair = side === 2 ? doubleChange(changes, entries, at, rows) : tripleChange(changes, entries, at, rows);
          if (Math.min(rightOf(pair), leftOf(pair)) >= room) continue;
          const corner = cellAt(this.top + row, this.left + column);
          for (let quarters = RIGHT; quarters <= LEFT; quarters += 2) {
            const change = quarters === RIGHT ? rightOf(pair) : leftOf(pair);
            if (change >= room) continue;
            const hash = (beam.hash(slot) + this.hash.change(states, first + at, rows, corner, side, quarters)) | 0;
            if (!this.visited.has(hash)) beam.offer(side - 1, turnOf(corner, side, quarters), value + change, hash);
          }
          room = beam.cutoff(side - 1) - value;
        }
      }
    }
  }

  apply(parent: int, move: int, child: int): void {
    const at: int = (columnOf(cornerOf(move)) - this.left) * this.rows + rowOf(cornerOf(move)) - this.top;
    this.visited.add(this.beam.hash(child));
    const from: int = parent * this.cells;
    const to: int = child * this.cells;
    this.states.copyWithin(to, from, from + this.cells);
    turnPatch(this.states, to + at, this.rows, sideOf(move), quartersOf(move));
  }

  private cellOf(index: int): int {
    return cellAt(this.top + index % this.rows, this.left + div(index, this.rows));
  }
}
