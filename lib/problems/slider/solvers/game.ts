import { Writer } from "../../../kit/writer.ts";
import { columnOf, isAcross, rowOf, stepTowards, UP } from "./grid.ts";
import { EMPTY, type Move, type Puzzle } from "./puzzle.ts";

/** An answer in the making: its moves, and the grid and the score that they lead to. */
export class Game {
  readonly grid: Int8Array;
  readonly moves: Move[] = [];
  score = 0;
  /** The turns up to the last drop that scored. The rest are left out of the answer. */
  private usefulTurns = 0;

  constructor(readonly puzzle: Puzzle, moves: Move[] = []) {
    this.grid = puzzle.grid.slice();
    for (const { from, to } of moves) this.play(from, to);
  }

  isOver(): boolean {
    return this.moves.length === this.puzzle.turns;
  }

  /** Plays one move, which must be possible. Once the game is over it does nothing. */
  play(from: number, to: number): void {
    if (this.isOver()) return;
    const colour = this.grid[from];
    this.grid[from] = EMPTY;
    if (!this.puzzle.isHole(to)) {
      this.grid[to] = colour;
    } else if (colour > 1) {
      this.score += (this.puzzle.turns - this.moves.length) * (colour - 1);
      this.usefulTurns = this.moves.length + 1;
    }
    this.moves.push(this.puzzle.move(from, to));
  }

  /** The answer as the contest wants it. A board without a block has no legal one. */
  answer(): Writer {
    const moves = this.moves.slice(0, this.usefulTurns);
    const { blocks } = this.puzzle;
    // The tester refuses an empty answer. A step of any block is legal, even a blocked one.
    if (moves.length === 0 && blocks.length > 0) moves.push(this.puzzle.move(blocks[0], blocks[0] + UP));
    const output = new Writer();
    output.line(moves.length);
    for (const { from, to } of moves) {
      const step = stepTowards(from, to);
      const direction = isAcross(step) ? (step < 0 ? "L" : "R") : (step < 0 ? "U" : "D");
      output.line(`${rowOf(from) - 1} ${columnOf(from) - 1} ${from + step === to ? "M" : "S"} ${direction}`);
    }
    return output;
  }
}
