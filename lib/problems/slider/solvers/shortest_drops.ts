import type { int } from "../../../host/numbers.ts";
import type { Boards } from "./boards.ts";
import type { Game } from "./game.ts";
import { CELLS, stepOf } from "./grid.ts";
import type { Puzzle } from "./puzzle.ts";

/**
 * Breadth-first search backwards from the holes, for the shortest drop of all blocks at once.
 * The other blocks stay where they are. A shortest way never crosses its own start or slides against it, so it does no
 * harm that the search sees each block as an obstacle to itself.
 */
export class ShortestDrops {
  /** The blocks reached so far, nearest first. */
  readonly blocks: int[] = [];
  /** By reached cell: the moves that it takes to a hole, and where the first of them ends. */
  readonly moves: Int32Array = new Int32Array(CELLS);
  readonly onward: Int32Array = new Int32Array(CELLS);
  /** The moves of the longest drops looked for so far. */
  depth: int = 0;
  /** How many cells of the queue have been searched from. */
  searched: int = 0;
  private readonly queue: int[] = [];
  private board: int = 0;

  constructor(private readonly puzzle: Puzzle, private readonly boards: Boards) {}

  /** Begins a search of `board`, with nothing reached yet. */
  start(board: int): void {
    this.board = board;
    this.depth = this.searched = 0;
    this.blocks.length = this.queue.length = 0;
    this.moves.fill(-1);
    for (const hole of this.puzzle.holes) this.reach(hole, hole);
  }

  /** Reaches the blocks that take one move more. Returns false when there is nothing left to search. */
  deepen(): boolean {
    const end = this.queue.length;
    if (this.searched === end) return false;
    this.depth++;
    while (this.searched < end) {
      const cell = this.queue[this.searched++];
      for (let direction = 0; direction < 4; direction++) this.searchFrom(cell, stepOf(direction));
    }
    return true;
  }

  /** Drops a reached block in `game`, and takes it off the board. */
  drop(block: int, game: Game): void {
    for (let cell = block; this.moves[cell] > 0; cell = this.onward[cell]) game.play(cell, this.onward[cell]);
    this.boards.toggle(this.board, block);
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
    (this.boards.isTaken(this.board, cell) ? this.blocks : this.queue).push(cell);
  }
}
