import { fail } from "../../../host/process.ts";
import type { Reader } from "../../../kit/reader.ts";
import { Writer } from "../../../kit/writer.ts";
import { cellsIn, HALF, LEFT, MAX_SIZE, RIGHT, rotate, sortedBoard, totalDistance, Turn } from "./grid.ts";

/** The contest's time limit. */
export const LIMIT_SECONDS = 10;
const MAX_MOVES = 100000;

/** An answer in the making: the moves so far and the board they lead to. It is valid at every moment. */
export class Plan {
  /** The board's cells, in row order. */
  readonly cells: number[];
  readonly board = sortedBoard();
  /** Quarter turns only. */
  moves: Turn[] = [];
  cost = 0;

  constructor(readonly size: number, readonly penalty: number) {
    this.cells = cellsIn({ row: 0, column: 0, side: size });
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

  /** Adds turns, in order. */
  play(turns: Turn[]): void {
    for (const turn of turns) {
      rotate(this.board, turn);
      this.cost += turn.cost;
      const quarter = new Turn(turn.row, turn.column, turn.side, RIGHT);
      this.moves.push(...turn.quarters === HALF ? [quarter, quarter] : [turn]);
    }
  }

  /** A new plan, which goes on from this one with `turns`. */
  after(turns: Turn[]): Plan {
    const plan = new Plan(this.size, this.penalty);
    plan.board.set(this.board);
    plan.moves = [...this.moves];
    plan.cost = this.cost;
    plan.play(turns);
    return plan;
  }

  /** The same with only as many of the first `turns` as scores least. O(the area of the turns). */
  afterBestOf(turns: Turn[]): Plan {
    const board = this.board.slice();
    let change = 0, least = 0, length = 0;
    turns.forEach((turn, i) => {
      const cells = cellsIn(turn);
      const before = totalDistance(board, cells);
      rotate(board, turn);
      change += turn.cost + this.penalty * (totalDistance(board, cells) - before);
      if (change < least) [least, length] = [change, i + 1];
    });
    return this.after(turns.slice(0, length));
  }

  /** The sum of the tiles' distances from home. O(N²). */
  distance(): number {
    return totalDistance(this.board, this.cells);
  }

  /** The contest's score. O(N²). */
  score(): number {
    return this.cost + this.penalty * this.distance();
  }

  /** This plan, or `other` if that is allowed and scores less. */
  orCheaper(other: Plan): Plan {
    return other.moves.length <= MAX_MOVES && other.score() < this.score() ? other : this;
  }

  /** The answer, ready to flush. */
  answer(): Writer {
    const output = new Writer();
    output.line(this.moves.length);
    for (const { row, column, side, quarters } of this.moves) {
      output.line(`${row} ${column} ${side} ${quarters === LEFT ? "L" : "R"}`);
    }
    return output;
  }
}
