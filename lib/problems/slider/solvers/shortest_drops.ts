import type { Board } from "./board.ts";
import type { Game } from "./game.ts";
import { CELLS, STEPS } from "./grid.ts";
import type { Puzzle } from "./puzzle.ts";

/**
 * Breadth-first search backwards from the holes, for the shortest drop of all blocks at once.
 * The other blocks stay where they are. A shortest way never crosses its own start or slides against it, so it does no
 * harm that the search sees each block as an obstacle to itself.
 */
export class ShortestDrops {
  /** The blocks reached so far, nearest first. */
  readonly blocks: number[] = [];
  /** By reached cell: the moves that it takes to a hole, and where the first of them ends. */
  readonly moves = new Int16Array(CELLS);
  readonly onward = new Int16Array(CELLS);
  /** The moves of the longest drops looked for so far. */
  depth = 0;
  /** How many cells of the queue have been searched from. */
  searched = 0;
  private readonly queue: number[] = [];

  constructor(private readonly puzzle: Puzzle, private board: Board) {}

  /** Begins a search, with nothing reached yet. */
  start(board = this.board): void {
    this.board = board;
    this.depth =
      this.searched =
      this.blocks.length =
      this.queue.length =
        0;
    this.moves.fill(0);
    this.queue.push(...this.puzzle.holes);
  }

  /** Reaches the blocks that take one move more. Returns false when there is nothing left to search. */
  deepen(): boolean {
    const end = this.queue.length;
    if (this.searched === end) return false;
    this.depth++;
    for (; this.searched < end; this.searched++) {
      for (const step of STEPS) this.searchFrom(this.queue[this.searched], step);
    }
    return true;
  }

  /** Drops a reached block in `game`, and takes it off the board. */
  drop(block: number, game: Game): void {
    for (let cell = block; this.moves[cell] > 0; cell = this.onward[cell]) game.play(cell, this.onward[cell]);
    this.board.toggle(block);
  }

  private searchFrom(end: number, step: number): void {
    const slidesEndHere = this.depth === 1 || this.board.isTaken(end - step);
    for (let cell = end + step; this.puzzle.isFloor(cell); cell += step) {
      const taken = this.board.isTaken(cell);
      if (this.moves[cell] === 0) {
        this.moves[cell] = this.depth;
        this.onward[cell] = end;
        (taken ? this.blocks : this.queue).push(cell);
      }
      if (taken || !slidesEndHere) return;
    }
  }
}
