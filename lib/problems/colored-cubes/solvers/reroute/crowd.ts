import { columnOf, type Puzzle, rowOf } from "../puzzle.ts";

/** Where the cubes stand at the start and at the end. Routes that keep out of there leave more room for others. */
export class Crowd {
  /** By cell: 1 if it is a start or a target. */
  readonly inside: Uint8Array;
  /** By cell: 16 times the square of its distance from the middle of the starts and targets. */
  readonly remoteness: Int32Array;

  constructor({ starts, targets, board }: Puzzle) {
    const ends = starts.concat(targets);
    const row = ends.reduce((sum, cell) => sum + rowOf(cell), 0) / ends.length;
    const column = ends.reduce((sum, cell) => sum + columnOf(cell), 0) / ends.length;
    this.inside = new Uint8Array(board.length);
    for (const cell of ends) this.inside[cell] = 1;
    this.remoteness = new Int32Array(board.length).map((_, cell) => {
      const [down, right] = [rowOf(cell) - row, columnOf(cell) - column];
      return 16 * (down * down + right * right);
    });
  }
}
