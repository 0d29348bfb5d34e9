/** Step 2: a greedy search that plays the best L-shaped path again and again, looking one move ahead. */
import type { int } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import type { Game } from "../game.ts";
import { CELLS, columnOf, DOWN, isAcross, NOWHERE, RIGHT, rowOf, STEPS, stepTowards } from "../grid.ts";
import { EMPTY, WALL } from "../puzzle.ts";

/** Without a stopper a block walks to the corner. One that would take more moves than this is left to the last step. */
const MAX_MOVES_PER_BLOCK = 3;
/** The lookahead stops at this share of the budget, so that the step can still be finished without it. */
const LOOKAHEAD_SHARE = 0.8;
const EVERY_CORNER = 0;
const NANOSECONDS_PER_CELL = 3;

/** A path out from a hole to a corner, then sideways to a last block. All the blocks on it are dropped, nearest first. */
interface Path {
  hole: number;
  corner: number;
  last: number;
  /** A single move to make before it. */
  preparation?: { from: number; to: number };
  worth: number;
  moves: number;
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
    if (game.grid[cell] > EMPTY) game.play(cell, hole);
  }
  if (last === corner) return;
  const sideways = stepTowards(corner, last);
  for (let cell = corner + sideways; cell !== last + sideways; cell += sideways) {
    if (game.grid[cell] === EMPTY) continue;
    if (stops(game, corner - sideways)) game.play(cell, corner);
    else for (let from = cell; from !== corner; from -= sideways) game.play(from, from - sideways);
    game.play(corner, hole);
  }
}

/** A search for the path with the most worth per move. While `lookahead` lasts, it tries each single move first too. */
function pathFinder(game: Game, lookahead: Budget): () => Path {
  const { puzzle, grid } = game;
  let best = NO_PATH;
  let preparation: Path["preparation"];
  let cellsSeen = 0;

  function consider(worth: number, moves: number, hole: number, corner: number, last: number): void {
    if (worth * best.moves > best.worth * moves) best = { hole, corner, last, preparation, worth, moves };
  }

  function followArm(hole: number, corner: number, step: number, worth: int, moves: int): void {
    const hasStopper = stops(game, corner - step);
    const reach = hasStopper ? puzzle.size : MAX_MOVES_PER_BLOCK - 1;
    let distance = 1;
    for (let cell = corner + step; distance <= reach && grid[cell] >= EMPTY; cell += step, distance++) {
      if (grid[cell] === EMPTY) continue;
      worth += grid[cell] - 1;
      moves += hasStopper ? 2 : distance + 1;
      consider(worth, moves, hole, corner, cell);
    }
    cellsSeen += distance - 1;
  }

  /** Considers the paths that leave `hole` by `step` and turn at the given distance. */
  function followRay(hole: number, step: number, cornerDistance: number): void {
    const sideways = isAcross(step) ? DOWN : RIGHT;
    let worth = 0;
    let moves = preparation ? 1 : 0;
    for (let corner = hole + step, distance = 1; puzzle.isFloor(corner); corner += step, distance++) {
      cellsSeen++;
      if (grid[corner] > EMPTY) {
        worth += grid[corner] - 1;
        consider(worth, ++moves, hole, corner, corner);
      }
      if (cornerDistance !== EVERY_CORNER && distance !== cornerDistance) continue;
      followArm(hole, corner, sideways, worth, moves);
      followArm(hole, corner, -sideways, worth, moves);
      if (distance === cornerDistance) return;
    }
  }

  function followPathsMeeting(hole: number, cell: number): void {
    const down = rowOf(cell) - rowOf(hole);
    const right = columnOf(cell) - columnOf(hole);
    if (down !== 0) followRay(hole, Math.sign(down) * DOWN, right === 0 ? EVERY_CORNER : Math.abs(down));
    if (right !== 0) followRay(hole, Math.sign(right) * RIGHT, down === 0 ? EVERY_CORNER : Math.abs(right));
  }

  /** Only a path that meets one of the two cells can pay for the move. */
  function tryMove(from: number, to: number): void {
    preparation = { from, to };
    [grid[from], grid[to]] = [EMPTY, grid[from]];
    for (const hole of puzzle.holes) {
      followPathsMeeting(hole, from);
      followPathsMeeting(hole, to);
    }
    [grid[from], grid[to]] = [grid[to], EMPTY];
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
      if (grid[from] <= EMPTY) continue;
      if (lookahead.expired()) break;
      // Both the step and the slide of a block may place a stopper or clear a way.
      for (const step of STEPS) {
        let to = from;
        while (grid[to + step] === EMPTY) to += step;
        if (to !== from) tryMove(from, from + step);
        if (to !== from && to !== from + step && !puzzle.isHole(to + step)) tryMove(from, to);
      }
      charge();
    }
    return best;
  };
}

function stops({ grid }: Game, cell: number): boolean {
  return grid[cell] > EMPTY || grid[cell] === WALL;
}
