import type { int } from "../../../host/numbers.ts";
import type { Boards } from "./_boards.ts";
import type { Game } from "./_game.ts";
import { CELLS, stepOf } from "./_grid.ts";
import type { Puzzle } from "./_puzzle.ts";

/**
 * The shortest way to a hole for all blocks at once, by breadth-first search backwards from the holes.
 * The other blocks stay where they are. A shortest way never crosses its own start or slides against it, so it does no
 * harm that the search sees each block as an obstacle to itself.
 */
export class Survey {
  /** The blocks reached so far, nearest first: `count` of them. */
  readonly blocks: Int32Array = new Int32Array(CELLS);
  count: int = 0;
  /** By reached cell: the moves that it takes to a hole, and where the first of them ends. */
  readonly moves: Int32Array = new Int32Array(CELLS);
  readonly onward: Int32Array = new Int32Array(CELLS);
  /** The moves of the farthest ways looked for so far. */
  depth: int = 0;
  /** The cells searched from, as a measure of work. */
  searched: int = 0;

  private readonly puzzle: Puzzle;
  private readonly boards: Boards;
  private readonly queue: Int32Array = new Int32Array(CELLS);
  private queued: int = 0;
  private board: int = 0;

  constructor(puzzle: Puzzle, boards: Boards) {
    this.puzzle = puzzle;
    this.boards = boards;
  }

  /** Begins a survey of `board`, with nothing reached yet. */
  start(board: int): void {
    this.board = board;
    this.count = this.depth = 0;
    this.searched = this.queued = 0;
    this.moves.fill(-1);
    for (const hole of this.puzzle.holes) this.reach(hole, 0);
  }

  /** Reaches the blocks that take one move more. Returns false when there is nothing left to search. */
  deepen(): boolean {
    const end = this.queued;
    if (this.searched === end) return false;
    this.depth++;
    while (this.searched < end) {
      const cell = this.queue[this.searched++];
      for (let direction = 0; direction < 4; direction++) this.searchFrom(cell, stepOf(direction));
    }
    return true;
  }

  /** Plays the way of a reached block. */
  drop(block: int, game: Game): void {
    for (let cell = block; this.moves[cell] > 0; cell = this.onward[cell]) game.play(cell, this.onward[cell]);
  }

  private searchFrom(end: int, step: int): void {
    const slidesEndHere = this.depth === 1 || this.boards.isTaken(this.board, end - step);
    for (let cell = end + step; !this.puzzle.isHole(cell); cell += step) {
      const taken = this.boards.isTaken(this.board, cell);
      if (this.moves[cell] < 0 && (!taken || this.puzzle.isInside(cell))) this.reach(cell, end);
      if (taken || !slidesEndHere) return;
    }
  }

  private reach(cell: int, onward: int): void {
    this.moves[cell] = this.depth;
    this.onward[cell] = onward;
    if (this.boards.isTaken(this.board, cell)) this.blocks[this.count++] = cell;
    else this.queue[this.queued++] = cell;
  }
}
