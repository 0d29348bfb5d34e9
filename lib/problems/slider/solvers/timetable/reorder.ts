/** Hill climbing that swaps neighbouring stretches of a game. They may be far longer than the annealing can move. */
import type { Budget } from "../../../../kit/budget.ts";
import { Board } from "../board.ts";
import { Game } from "../game.ts";
import type { Move } from "../puzzle.ts";

/** The longest stretch of turns that is swapped. */
const MAX_TURNS = 100;
const NANOSECONDS_PER_MOVE = 12;

/** The game after every swap that is legal and gains. */
export function reorder(game: Game, budget: Budget): Game {
  const { puzzle } = game;
  const turns = game.moves.length;
  // The board before the first stretch, then after the second, then after both.
  const [before, between, after] = [new Board(puzzle), new Board(puzzle), new Board(puzzle)];
  let dropped = worthDropped(game);

  function canPlay(board: Board, move: Move): boolean {
    budget.spend(NANOSECONDS_PER_MOVE);
    return board.isTaken(move.from) && board.faults(move) === 0;
  }

  function tryToPlay(board: Board, move: Move): boolean {
    if (!canPlay(board, move)) return false;
    board.toggle(move.from);
    if (!puzzle.isHole(move.to)) board.toggle(move.to);
    return true;
  }

  /** Puts a stretch that starts at `middle` before the turns from `first` up to there, if one can go and gains. */
  function swapAt(first: number, middle: number): void {
    const { moves } = game;
    if (!canPlay(before, moves[middle])) return;
    between.copy(before);
    for (let end = middle + 1; end <= Math.min(turns, middle + MAX_TURNS); end++) {
      if (!tryToPlay(between, moves[end - 1])) return;
      const gain = (dropped[end] - dropped[middle]) * (middle - first) -
        (dropped[middle] - dropped[first]) * (end - middle);
      if (gain <= 0) continue;
      after.copy(between);
      let turn = first;
      while (turn < middle && tryToPlay(after, moves[turn])) turn++;
      if (turn < middle) continue;
      // The same cells end up taken, but two blocks may have traded places, so the game is scored anew.
      const stretches = [moves.slice(0, first), moves.slice(middle, end), moves.slice(first, middle), moves.slice(end)];
      const swapped = new Game(puzzle, stretches.flat());
      budget.spend(NANOSECONDS_PER_MOVE * turns);
      if (swapped.score <= game.score) continue;
      game = swapped;
      dropped = worthDropped(game);
      return;
    }
  }

  for (let score = -1; game.score > score;) {
    score = game.score;
    before.copy(Board.of(puzzle));
    for (let first = 0; first < turns && !budget.expired(); first++) {
      for (let middle = first + 1; middle < Math.min(turns, first + MAX_TURNS); middle++) swapAt(first, middle);
      tryToPlay(before, game.moves[first]);
    }
  }
  return game;
}

/** By turn: the worth dropped before it. */
function worthDropped({ puzzle, moves }: Game): number[] {
  const replay = new Game(puzzle);
  const sums = [0];
  for (const { from, to } of moves) {
    sums.push(sums[sums.length - 1] + (puzzle.isHole(to) ? replay.grid[from] - 1 : 0));
    replay.play(from, to);
  }
  return sums;
}
