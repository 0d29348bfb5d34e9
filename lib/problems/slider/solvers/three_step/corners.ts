/** Step 2: a greedy search that plays the best L-shaped path again and again, looking one move ahead. */
import type { int } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import type { Game, Move } from "../game.ts";
import { CELLS, columnOf, DOWN, LEFT, NOWHERE, RIGHT, rowOf, stepOf, STEPS, stepTowards, UP } from "../grid.ts";

/** Without a stopper a block walks to the corner. One that would take more moves than this is left to the last step. */
const MAX_MOVES_PER_BLOCK = 3;
/** The lookahead stops at this share of the budget, so that the step can still be finished without it. */
const LOOKAHEAD_SHARE = 0.8;
const EVERY_CORNER = 0;
const NANOSECONDS_PER_CELL = 3;

/** A path out from a hole to a corner, then sideways to a last block. All the blocks on it are dropped, nearest first. */
interface Path {
  hole: int;
  corner: int;
  last: int;
  /** A single move to make before it. */
  preparation?: Move;
  worth: int;
  moves: int;
}

const NO_PATH: Path = { hole: NOWHERE, corner: NOWHERE, last: NOWHERE, preparation: undefined, worth: 0, moves: 1 };

export function dropAroundCorners(game: Game, budget: Budget): void {
  const bestPath = pathFinder(game, budget.share(LOOKAHEAD_SHARE));
  while (!game.isOver() && !budget.expired()) {
    const path = bestPath();
    if (path.worth === 0) return;
    playPath(game, path);
  }
}

function playPath(game: Game, { hole, corner, last, preparation }: Path): void {
  if (preparation) game.play(preparation.from, preparation.to);
  const out = stepTowards(hole, corner);
  for (let cell = hole + out; cell !== corner + out; cell += out) {
    if (game.colour[cell] > 0) game.play(cell, hole);
  }
  if (last === corner) return;
  const sideways = stepTowards(corner, last);
  for (let cell = corner + sideways; cell !== last + sideways; cell += sideways) {
    if (game.colour[cell] === 0) continue;
    if (stops(game, corner - sideways)) game.play(cell, corner);
    else for (let from = cell; from !== corner; from -= sideways) game.play(from, from - sideways);
    game.play(corner, hole);
  }
}

/** A search for the path with the most worth per move. While `lookahead` lasts, it tries each single move first too. */
function pathFinder(game: Game, lookahead: Budget): () => Path {
  const { puzzle, colour } = game;
  let best = NO_PATH;
  let preparation: Move | undefined;
  let cellsSeen: int = 0;

  function consider(worth: int, moves: int, hole: int, corner: int, last: int): void {
    const isBetter = Math.imul(worth, best.moves) > Math.imul(best.worth, moves);
    if (isBetter) best = { hole, corner, last, preparation, worth, moves };
  }

  function followArm(hole: int, corner: int, step: int, worth: int, moves: int): void {
    const hasStopper = stops(game, corner - step);
    for (let cell: int = corner + step, distance: int = 1; puzzle.isFloor(cell); cell += step, distance++) {
      const blockMoves = hasStopper ? 2 : distance + 1;
      if (blockMoves > MAX_MOVES_PER_BLOCK) return;
      cellsSeen++;
      if (colour[cell] === 0) continue;
      worth += colour[cell] - 1;
      moves += blockMoves;
      consider(worth, moves, hole, corner, cell);
    }
  }

  /** Considers the paths that leave `hole` by `step` and turn at the given distance. */
  function followRay(hole: int, step: int, cornerDistance: int): void {
    const sideways = stepOf(Math.abs(step) === 1 ? DOWN : RIGHT);
    let worth: int = 0;
    let moves: int = preparation ? 1 : 0;
    for (let corner: int = hole + step, distance: int = 1; puzzle.isFloor(corner); corner += step, distance++) {
      cellsSeen++;
      if (colour[corner] > 0) {
        worth += colour[corner] - 1;
        consider(worth, ++moves, hole, corner, corner);
      }
      if (cornerDistance !== EVERY_CORNER && distance !== cornerDistance) continue;
      followArm(hole, corner, sideways, worth, moves);
      followArm(hole, corner, -sideways, worth, moves);
      if (distance === cornerDistance) return;
    }
  }

  function followPathsMeeting(hole: int, cell: int): void {
    const down = rowOf(cell) - rowOf(hole);
    const right = columnOf(cell) - columnOf(hole);
    if (down !== 0) followRay(hole, stepOf(down < 0 ? UP : DOWN), right === 0 ? EVERY_CORNER : Math.abs(down));
    if (right !== 0) followRay(hole, stepOf(right < 0 ? LEFT : RIGHT), down === 0 ? EVERY_CORNER : Math.abs(right));
  }

  /** Only a path that meets one of the two cells can pay for the move. */
  function tryMove(from: int, to: int): void {
    preparation = { from, to };
    [colour[from], colour[to]] = [0, colour[from]];
    for (const hole of puzzle.holes) {
      followPathsMeeting(hole, from);
      followPathsMeeting(hole, to);
    }
    [colour[from], colour[to]] = [colour[to], 0];
  }

  function charge(): void {
    lookahead.spend(NANOSECONDS_PER_CELL * cellsSeen);
    cellsSeen = 0;
  }

  return () => {
    [best, preparation] = [NO_PATH, undefined];
    for (const hole of puzzle.holes) for (const step of STEPS) followRay(hole, step, EVERY_CORNER);
    charge();
    for (let from = 0; from < CELLS; from++) {
      if (colour[from] === 0) continue;
      if (lookahead.expired()) break;
      // Both the step and the slide of a block may place a stopper or clear a way.
      for (const step of STEPS) {
        let to = from;
        while (puzzle.isFloor(to + step) && colour[to + step] === 0) to += step;
        if (to !== from) tryMove(from, from + step);
        if (to !== from && to !== from + step && !puzzle.isHole(to + step)) tryMove(from, to);
      }
      charge();
    }
    return best;
  };
}

function stops({ puzzle, colour }: Game, cell: int): boolean {
  return colour[cell] > 0 || !puzzle.isInside(cell);
}
