import type { int } from "../../../host/numbers.ts";
import { Writer } from "../../../kit/writer.ts";
import { columnOf, inSameRow, rowOf, stepOf, stepTowards, UP } from "./grid.ts";
import type { Puzzle } from "./puzzle.ts";

/** A step or a slide, from one cell to another. */
export interface Move {
  readonly from: int;
  readonly to: int;
}

/** An answer in the making: its moves, and the board and the score that they lead to. */
export class Game {
  /** By cell: the colour of the block there now, or 0. */
  readonly colour: Int32Array;
  readonly moves: Move[] = [];
  score: int = 0;
  /** The turns up to the last drop that scored. The rest are left out of the answer. */
  private usefulTurns = 0;

  constructor(readonly puzzle: Puzzle, moves: Move[] = []) {
    this.colour = puzzle.colour.slice();
    for (const { from, to } of moves) this.play(from, to);
  }

  isOver(): boolean {
    return this.moves.length === this.puzzle.turns;
  }

  /** Plays one move, which must be possible. Once the game is over it does nothing. */
  play(from: int, to: int): void {
    if (this.isOver()) return;
    const colour = this.colour[from];
    this.colour[from] = 0;
    if (!this.puzzle.isHole(to)) {
      this.colour[to] = colour;
    } else if (colour > 1) {
      this.score += (this.puzzle.turns - this.moves.length) * (colour - 1);
      this.usefulTurns = this.moves.length + 1;
    }
    this.moves.push({ from, to });
  }

  /** The answer as the contest wants it. A board without a block has no legal one. */
  answer(): Writer {
    const moves = this.moves.slice(0, this.usefulTurns);
    const { blocks } = this.puzzle;
    // The tester refuses an empty answer. A step of any block is legal, even a blocked one.
    if (moves.length === 0 && blocks.length > 0) moves.push({ from: blocks[0], to: blocks[0] + stepOf(UP) });
    const output = new Writer();
    output.line(moves.length);
    for (const { from, to } of moves) {
      const kind = from + stepTowards(from, to) === to ? "M" : "S";
      const direction = inSameRow(from, to) ? (to < from ? "L" : "R") : (to < from ? "U" : "D");
      output.line(`${rowOf(from) - 1} ${columnOf(from) - 1} ${kind} ${direction}`);
    }
    return output;
  }
}
