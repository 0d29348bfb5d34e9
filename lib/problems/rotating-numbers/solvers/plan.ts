import type { int } from "../../../host/numbers.ts";
import { fail } from "../../../host/process.ts";
import type { Reader } from "../../../kit/reader.ts";
import { Writer } from "../../../kit/writer.ts";
import {
  cellsOf,
  columnOf,
  cornerOf,
  costOf,
  distance,
  HALF,
  identity,
  LEFT,
  MAX_SIZE,
  quartersOf,
  RIGHT,
  rotate,
  rowOf,
  sideOf,
  turnOf,
} from "./grid.ts";

/** The contest's time limit. */
export const LIMIT_SECONDS: int = 10;
const MAX_MOVES = 100000;

/** An answer in the making: the moves so far and the board they lead to. It is valid at every moment. */
export class Plan {
  /** The board's cells, in row order. */
  readonly cells: Int32Array;
  /** The tile in each cell. The margin holds tiles that are always at home. */
  readonly board: Int32Array = identity();
  /** Quarter turns only. */
  readonly moves: int[] = [];
  cost: int = 0;

  constructor(readonly size: int, readonly penalty: int) {
    this.cells = cellsOf(size);
  }

  /** The empty plan for an input. */
  static read(input: Reader): Plan {
    const size = input.int();
    if (size < 4 || size > MAX_SIZE) fail(`input: N is ${size}, expected 4 to ${MAX_SIZE}`);
    const plan = new Plan(size, input.int());
    const cells = plan.cells;
    const met = new Set<number>();
    for (let i = 0; i < cells.length; i++) {
      const tile = input.int();
      if (tile < 1 || tile > cells.length || met.has(tile)) {
        fail(`input: found ${tile} in the grid, expected each of 1 to ${cells.length} once`);
      }
      met.add(tile);
      plan.board[cells[i]] = cells[tile - 1];
    }
    return plan;
  }

  /** Adds a turn. */
  play(turn: int): void {
    rotate(this.board, turn);
    this.cost += costOf(turn);
    if (quartersOf(turn) !== HALF) {
      this.moves.push(turn);
      return;
    }
    const quarter = turnOf(cornerOf(turn), sideOf(turn), RIGHT);
    this.moves.push(quarter, quarter);
  }

  /** Adds turns, in order. */
  playAll(turns: int[]): void {
    for (const turn of turns) this.play(turn);
  }

  /** The sum of the tiles' distances from home. O(N²). */
  distance(): int {
    let sum = 0;
    for (const cell of this.cells) sum += distance(cell, this.board[cell]);
    return sum;
  }

  /** The contest's score. O(N²). */
  score(): int {
    return this.cost + this.penalty * this.distance();
  }

  /** A plan that can go on separately. */
  copy(): Plan {
    const copy = new Plan(this.size, this.penalty);
    copy.board.set(this.board);
    for (const move of this.moves) copy.moves.push(move);
    copy.cost = this.cost;
    return copy;
  }

  /** This plan, or `other` if that is allowed and scores less. */
  orCheaper(other: Plan): Plan {
    return other.moves.length <= MAX_MOVES && other.score() < this.score() ? other : this;
  }

  /** The answer, ready to flush. */
  written(): Writer {
    const output = new Writer();
    output.line(`${this.moves.length}`);
    for (const move of this.moves) {
      const direction = quartersOf(move) === LEFT ? "L" : "R";
      output.line(`${rowOf(cornerOf(move))} ${columnOf(cornerOf(move))} ${sideOf(move)} ${direction}`);
    }
    return output;
  }
}
