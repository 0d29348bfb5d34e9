import type { int } from "../../../host/numbers.ts";
import { Writer } from "../../../kit/writer.ts";
import { CELLS, columnOf, inSameRow, rowOf, stepTowards } from "./_grid.ts";
import type { Puzzle } from "./_puzzle.ts";

/** An answer in the making: its moves, each from one cell to another, and their score. */
export class Game {
  readonly puzzle: Puzzle;
  /** By cell: the colour of the block there now, or 0. */
  readonly colour: Int32Array = new Int32Array(CELLS);
  /** By turn: where its move starts and ends. */
  readonly from: Int32Array;
  readonly to: Int32Array;
  turns: int = 0;
  score: int = 0;
  /** The turns up to the last drop that scored. The rest are left out of the answer. */
  private usefulTurns: int = 0;

  constructor(puzzle: Puzzle) {
    this.puzzle = puzzle;
    this.from = new Int32Array(puzzle.turns);
    this.to = new Int32Array(puzzle.turns);
    this.restart();
  }

  restart(): void {
    this.colour.set(this.puzzle.colour);
    this.turns = this.usefulTurns = this.score = 0;
  }

  isOver(): boolean {
    return this.turns === this.puzzle.turns;
  }

  /** Plays one move, which must be possible. Once the game is over it does nothing. */
  play(from: int, to: int): void {
    if (this.isOver()) return;
    const colour = this.colour[from];
    this.colour[from] = 0;
    if (!this.puzzle.isHole(to)) {
      this.colour[to] = colour;
    } else if (colour > 1) {
      this.score += (this.puzzle.turns - this.turns) * (colour - 1);
      this.usefulTurns = this.turns + 1;
    }
    this.from[this.turns] = from;
    this.to[this.turns++] = to;
  }

  /** Becomes a copy of another game of the same puzzle. */
  copy(other: Game): void {
    this.restart();
    for (let turn = 0; turn < other.turns; turn++) this.play(other.from[turn], other.to[turn]);
  }

  /** The answer as the contest wants it. A board without a block has no legal one. */
  answer(): Writer {
    const output = new Writer();
    if (this.usefulTurns === 0 && this.puzzle.blocks.length > 0) {
      // The tester refuses an empty answer. A step of any block is legal, even a blocked one.
      const block = this.puzzle.blocks[0];
      output.line("1");
      output.line(`${rowOf(block) - 1} ${columnOf(block) - 1} M U`);
      return output;
    }
    output.line(`${this.usefulTurns}`);
    for (let turn = 0; turn < this.usefulTurns; turn++) {
      const from = this.from[turn];
      const to = this.to[turn];
      const kind = from + stepTowards(from, to) === to ? "M" : "S";
      const direction = inSameRow(from, to) ? (to < from ? "L" : "R") : (to < from ? "U" : "D");
      output.line(`${rowOf(from) - 1} ${columnOf(from) - 1} ${kind} ${direction}`);
    }
    return output;
  }
}
