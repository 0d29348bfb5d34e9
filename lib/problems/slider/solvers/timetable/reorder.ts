import type { int } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import { Boards } from "../_boards.ts";
import { Game } from "../_game.ts";
import { lineThrough, NOWHERE, pathMask } from "../_grid.ts";

/** The longest stretch of turns that is swapped. */
const MAX_TURNS = 100;
const NANOSECONDS_PER_MOVE = 12;

/** The boards: the puzzle, the game before the first stretch, then after the second, then after both. */
const PUZZLE = 0;
const BEFORE = 1;
const BETWEEN = 2;
const AFTER = 3;

class Swaps {
  private readonly game: Game;
  private readonly trial: Game;
  private readonly boards: Boards;
  /** By turn: the worth dropped before it. */
  private readonly dropped: Int32Array;
  private movesTried: int = 0;

  constructor(game: Game) {
    this.game = game;
    this.trial = new Game(game.puzzle);
    this.boards = new Boards(game.puzzle, AFTER + 1);
    this.dropped = new Int32Array(game.turns + 1);
  }

  /** One pass over the game. Returns whether it gained. */
  sweep(budget: Budget): boolean {
    const game = this.game;
    const score = game.score;
    this.countWorth();
    this.boards.copy(PUZZLE, BEFORE);
    for (let first = 0; first < game.turns && !budget.expired(); first++) {
      for (let middle = first + 1; middle < Math.min(game.turns, first + MAX_TURNS); middle++) {
        this.swapAt(first, middle);
      }
      this.play(BEFORE, first);
      budget.spend(NANOSECONDS_PER_MOVE * this.movesTried);
      this.movesTried = 0;
    }
    return game.score > score;
  }

  /** Puts a stretch that starts at `middle` before the turns from `first` up to there, if one can go and gains. */
  private swapAt(first: int, middle: int): void {
    const dropped = this.dropped;
    const last = Math.min(this.game.turns, middle + MAX_TURNS);
    if (!this.canPlay(BEFORE, middle)) return;
    this.boards.copy(BEFORE, BETWEEN);
    for (let end = middle + 1; end <= last && this.play(BETWEEN, end - 1); end++) {
      const earlier: int = (dropped[end] - dropped[middle]) * (middle - first);
      const later: int = (dropped[middle] - dropped[first]) * (end - middle);
      if (earlier <= later) continue;
      this.boards.copy(BETWEEN, AFTER);
      let turn = first;
      while (turn < middle && this.play(AFTER, turn)) turn++;
      if (turn === middle && this.swap(first, middle, end)) return;
    }
  }

  /** The same cells end up taken, but two blocks may have traded places, so the game is scored anew. */
  private swap(first: int, middle: int, end: int): boolean {
    const game = this.game;
    this.trial.restart();
    for (let turn = 0; turn < game.turns; turn++) {
      const source = turn < first || turn >= end ? turn : first + (turn + middle - 2 * first) % (end - first);
      this.trial.play(game.from[source], game.to[source]);
    }
    this.movesTried += game.turns;
    if (this.trial.score <= game.score) return false;
    game.copy(this.trial);
    this.countWorth();
    return true;
  }

  private countWorth(): void {
    const game = this.game;
    this.trial.restart();
    for (let turn = 0; turn < game.turns; turn++) {
      const worth = game.puzzle.isHole(game.to[turn]) ? this.trial.colour[game.from[turn]] - 1 : 0;
      this.dropped[turn + 1] = this.dropped[turn] + worth;
      this.trial.play(game.from[turn], game.to[turn]);
    }
  }

  private canPlay(board: int, turn: int): boolean {
    const from = this.game.from[turn];
    const to = this.game.to[turn];
    const line = lineThrough(from, to);
    const stopper = this.game.puzzle.stopperOf(from, to);
    this.movesTried++;
    return this.boards.isTaken(board, from) && (this.boards.mask(board, line) & pathMask(line, from, to)) === 0 &&
      (stopper === NOWHERE || this.boards.isTaken(board, stopper));
  }

  /** Makes the move of `turn` on a board, if it can be made there. */
  private play(board: int, turn: int): boolean {
    if (!this.canPlay(board, turn)) return false;
    this.boards.toggle(board, this.game.from[turn]);
    if (!this.game.puzzle.isHole(this.game.to[turn])) this.boards.toggle(board, this.game.to[turn]);
    return true;
  }
}

/** Swaps neighbouring stretches of a game while that gains. They may be far longer than the annealing can move. */
export function reorder(game: Game, budget: Budget): void {
  const swaps = new Swaps(game);
  while (swaps.sweep(budget));
}
