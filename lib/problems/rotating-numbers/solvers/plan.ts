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
  STRIDE,
  totalDistance,
  turnOf,
} from "./grid.ts";

/** The contest's time limit. */
export const LIMIT_SECONDS = 10;
const MAX_MOVES = 100000;

/** An answer in the making: the moves so far and the board they lead to. It is valid at every moment. */
export class Plan {
  /** The board's cells, in row order. */
  readonly cells: Int32Array;
  /** The tile in each cell. The margin holds tiles that are always at home. */
  readonly board: Int32Array = identity();
  /** Quarter turns only. */
  moves: int[] = [];
  cost: int = 0;

  constructor(readonly size: int, readonly penalty: int) {
    this.cells = cellsOf(size);
  }

  /** The empty plan for an input. */
  static read(input: Reader): Plan {
    const size = input.int();
    if (size < 4 || size > MAX_SIZE) fail(`input: N is ${size}, expected 4 to ${MAX_SIZE}`);
    const plan = new Plan(size, input.int());
    const { cells } = plan;
    const met = new Set<number>();
    for (const cell of cells) {
      const tile = input.int();
      if (tile < 1 || tile > cells.length || met.has(tile)) {
        fail(`input: found ${tile} in the grid, expected each of 1 to ${cells.length} once`);
      }
      met.add(tile);
      plan.board[cell] = cells[tile - 1];
    }
    return plan;
  }

  /** Adds a turn. */
  play(turn: int): void {
    rotate(this.board, turn);
    this.cost += costOf(turn);
    const quarter = turnOf(cornerOf(turn), sideOf(turn), RIGHT);
    if (quartersOf(turn) === HALF) this.moves.push(quarter, quarter);
    else this.moves.push(turn);
  }

  /** Adds turns, in order. */
  playAll(turns: int[]): void {
    for (const turn of turns) this.play(turn);
  }

  /** The sum of the tiles' distances from home. O(N²). */
  distance(): int {
    return totalDistance(this.board, this.cells);
  }

  /** The contest's score. O(N²). */
  score(): int {
    return this.cost + this.penalty * this.distance();
  }

  /** A plan that can go on separately. */
  copy(): Plan {
    const copy = new Plan(this.size, this.penalty);
    copy.board.set(this.board);
    copy.moves = [...this.moves];
    copy.cost = this.cost;
    return copy;
  }

  /** This plan, or `other` if that is allowed and scores less. */
  orCheaper(other: Plan): Plan {
    return other.moves.length <= MAX_MOVES && other.score() < this.score() ? other : this;
  }

  /** The prefix of `longer`, which goes on from this plan, that scores least. O(the area of its turns). */
  bestPrefixOf(longer: Plan): Plan {
    const moves = longer.moves.slice(this.moves.length);
    const trial = this.copy();
    let [score, least, length] = [this.score(), this.score(), 0];
    moves.forEach((move, index) => {
      const before = trial.distanceIn(move);
      rotate(trial.board, move);
      score += costOf(move) + this.penalty * (trial.distanceIn(move) - before);
      if (score < least) [least, length] = [score, index + 1];
    });
    if (length === moves.length) return longer;
    const prefix = this.copy();
    prefix.playAll(moves.slice(0, length));
    return prefix;
  }

  /** The sum of the distances from home of the tiles in a turn's square. */
  private distanceIn(turn: int): int {
    let sum = 0;
    for (let row = 0; row < sideOf(turn); row++) {
      const first = cornerOf(turn) + row * STRIDE;
      for (let cell = first; cell < first + sideOf(turn); cell++) sum += distance(cell, this.board[cell]);
    }
    return sum;
  }

  /** The answer, ready to flush. */
  answer(): Writer {
    const output = new Writer();
    output.line(this.moves.length);
    for (const move of this.moves) {
      const direction = quartersOf(move) === LEFT ? "L" : "R";
      output.line(`${rowOf(cornerOf(move))} ${columnOf(cornerOf(move))} ${sideOf(move)} ${direction}`);
    }
    return output;
  }
}
