/** Hill climbing that swaps neighbouring stretches of a game. They may be far longer than the annealing can move. */
import type { int } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import { Boards } from "../boards.ts";
import { Game, type Move } from "../game.ts";
import { lineThrough, NOWHERE, pathMask } from "../grid.ts";

/** The longest stretch of turns that is swapped. */
const MAX_TURNS = 100;
const NANOSECONDS_PER_MOVE = 12;

/** The boards: the puzzle, the game before the first stretch, then after the second, then after both. */
const PUZZLE = 0;
const BEFORE = 1;
const BETWEEN = 2;
const AFTER = 3;

/** The game after every swap that is legal and gains. */
export function reorder(game: Game, budget: Budget): Game {
  const { puzzle } = game;
  const turns = game.moves.length;
  const boards = new Boards(puzzle, AFTER + 1);
  let dropped = worthDropped(game);

  function canPlay(board: int, { from, to }: Move): boolean {
    const line = lineThrough(from, to);
    const stopper = puzzle.stopperOf(from, to);
    budget.spend(NANOSECONDS_PER_MOVE);
    return boards.isTaken(board, from) && (boards.mask(board, line) & pathMask(line, from, to)) === 0 &&
      (stopper === NOWHERE || boards.isTaken(board, stopper));
  }

  function tryToPlay(board: int, move: Move): boolean {
    if (!canPlay(board, move)) return false;
    boards.toggle(board, move.from);
    if (!puzzle.isHole(move.to)) boards.toggle(board, move.to);
    return true;
  }

  /** Puts a stretch that starts at `middle` before the turns from `first` up to there, if one can go and gains. */
  function swapAt(first: int, middle: int): void {
    const { moves } = game;
    if (!canPlay(BEFORE, moves[middle])) return;
    boards.copy(BEFORE, BETWEEN);
    for (let end = middle + 1; end <= Math.min(turns, middle + MAX_TURNS); end++) {
      if (!tryToPlay(BETWEEN, moves[end - 1])) return;
      const gain: int = (dropped[end] - dropped[middle]) * (middle - first) -
        (dropped[middle] - dropped[first]) * (end - middle);
      if (gain <= 0) continue;
      boards.copy(BETWEEN, AFTER);
      let turn = first;
      while (turn < middle && tryToPlay(AFTER, moves[turn])) turn++;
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

  for (let before = -1; game.score > before;) {
    before = game.score;
    boards.copy(PUZZLE, BEFORE);
    for (let first = 0; first < turns && !budget.expired(); first++) {
      for (let middle = first + 1; middle < Math.min(turns, first + MAX_TURNS); middle++) swapAt(first, middle);
      tryToPlay(BEFORE, game.moves[first]);
    }
  }
  return game;
}

/** By turn: the worth dropped before it. */
function worthDropped({ puzzle, moves }: Game): int[] {
  const replay = new Game(puzzle);
  const sums: int[] = [0];
  for (const { from, to } of moves) {
    sums.push(sums[sums.length - 1] + (puzzle.isHole(to) ? replay.colour[from] - 1 : 0));
    replay.play(from, to);
  }
  return sums;
}
