import type { int } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import type { Game } from "../_game.ts";
import { CELLS, columnOf, NOWHERE, rowOf, stepOf, stepTowards } from "../_grid.ts";
import type { Puzzle } from "../_puzzle.ts";

/** Without a stopper a block walks to the corner. One that would take more moves than this is left to the last step. */
const MAX_MOVES_PER_BLOCK = 3;
/** The lookahead stops at this share of the budget, so that the step can still be finished without it. */
const LOOKAHEAD_SHARE = 0.8;
const EVERY_CORNER = 0;

const NANOSECONDS_PER_CELL = 3;

/**
 * Finds and plays the best L-shaped path: out from a hole to a corner, then sideways to a last block. All the blocks on
 * it are dropped, nearest first. The best has the most worth per move.
 */
class Corners {
  private readonly game: Game;
  private readonly puzzle: Puzzle;
  private readonly colour: Int32Array;
  private readonly budget: Budget;
  /** The best path so far, and the single move to make before it, if any. */
  private worth: int = 0;
  private moves: int = 1;
  private hole: int = NOWHERE;
  private corner: int = NOWHERE;
  private last: int = NOWHERE;
  private firstFrom: int = NOWHERE;
  private firstTo: int = NOWHERE;
  /** The single move that the lookahead is trying, if any. */
  private trialFrom: int = NOWHERE;
  private trialTo: int = NOWHERE;
  private cellsSeen: int = 0;

  constructor(game: Game, budget: Budget) {
    this.game = game;
    this.puzzle = game.puzzle;
    this.colour = game.colour;
    this.budget = budget;
  }

  /** Returns false if no path is worth anything. */
  findBest(lookahead: Budget): boolean {
    this.worth = 0;
    this.moves = 1;
    for (let ray = 0; ray < this.puzzle.holes.length * 4; ray++) {
      this.followRay(this.puzzle.holes[ray >> 2], stepOf(ray & 3), EVERY_CORNER);
    }
    this.charge();
    for (let cell = 0; cell < CELLS; cell++) {
      if (this.colour[cell] === 0) continue;
      if (lookahead.expired()) break;
      for (let direction = 0; direction < 4; direction++) this.tryMoves(cell, stepOf(direction));
      this.charge();
    }
    return this.worth > 0;
  }

  playBest(): void {
    const { game, corner } = this;
    if (this.firstFrom !== NOWHERE) game.play(this.firstFrom, this.firstTo);
    const out = stepTowards(this.hole, corner);
    for (let cell = this.hole + out; cell !== corner + out; cell += out) {
      if (this.colour[cell] > 0) game.play(cell, this.hole);
    }
    if (this.last === corner) return;
    const sideways = stepTowards(corner, this.last);
    for (let cell = corner + sideways; cell !== this.last + sideways; cell += sideways) {
      if (this.colour[cell] === 0) continue;
      if (this.stops(corner - sideways)) game.play(cell, corner);
      else for (let from = cell; from !== corner; from -= sideways) game.play(from, from - sideways);
      game.play(corner, this.hole);
    }
  }

  /** Tries the step and the slide of a block, since either may place a stopper or clear a way. */
  private tryMoves(from: int, step: int): void {
    let to = from;
    while (this.puzzle.isFloor(to + step) && this.colour[to + step] === 0) to += step;
    if (to !== from) this.tryMove(from, from + step);
    if (to !== from && to !== from + step && !this.puzzle.isHole(to + step)) this.tryMove(from, to);
  }

  /** Only a path that meets one of the two cells can pay for the move. */
  private tryMove(from: int, to: int): void {
    this.colour[to] = this.colour[from];
    this.colour[from] = 0;
    this.trialFrom = from;
    this.trialTo = to;
    for (const hole of this.puzzle.holes) {
      this.followPathsMeeting(hole, from);
      this.followPathsMeeting(hole, to);
    }
    this.colour[from] = this.colour[to];
    this.colour[to] = 0;
    this.trialFrom = NOWHERE;
  }

  private followPathsMeeting(hole: int, cell: int): void {
    const down = rowOf(cell) - rowOf(hole);
    const right = columnOf(cell) - columnOf(hole);
    if (down !== 0) this.followRay(hole, stepOf(down < 0 ? 2 : 3), right === 0 ? EVERY_CORNER : Math.abs(down));
    if (right !== 0) this.followRay(hole, stepOf(right < 0 ? 0 : 1), down === 0 ? EVERY_CORNER : Math.abs(right));
  }

  /** Considers the paths that leave `hole` by `step` and turn at the given distance. */
  private followRay(hole: int, step: int, cornerDistance: int): void {
    const sideways = stepOf(Math.abs(step) === 1 ? 3 : 1);
    let worth: int = 0;
    let moves: int = this.trialFrom === NOWHERE ? 0 : 1;
    for (let corner: int = hole + step, distance: int = 1; this.puzzle.isFloor(corner); corner += step, distance++) {
      this.cellsSeen++;
      if (this.colour[corner] > 0) {
        worth += this.colour[corner] - 1;
        this.consider(worth, ++moves, hole, corner, corner);
      }
      if (cornerDistance !== EVERY_CORNER && distance !== cornerDistance) continue;
      this.followArm(hole, corner, sideways, worth, moves);
      this.followArm(hole, corner, -sideways, worth, moves);
      if (distance === cornerDistance) return;
    }
  }

  private followArm(hole: int, corner: int, step: int, worth: int, moves: int): void {
    const hasStopper = this.stops(corner - step);
    for (let cell: int = corner + step, distance: int = 1; this.puzzle.isFloor(cell); cell += step, distance++) {
      const blockMoves: int = hasStopper ? 2 : distance + 1;
      if (blockMoves > MAX_MOVES_PER_BLOCK) return;
      this.cellsSeen++;
      if (this.colour[cell] === 0) continue;
      worth += this.colour[cell] - 1;
      moves += blockMoves;
      this.consider(worth, moves, hole, corner, cell);
    }
  }

  private consider(worth: int, moves: int, hole: int, corner: int, last: int): void {
    if (Math.imul(worth, this.moves) <= Math.imul(this.worth, moves)) return;
    this.worth = worth;
    this.moves = moves;
    this.hole = hole;
    this.corner = corner;
    this.last = last;
    this.firstFrom = this.trialFrom;
    this.firstTo = this.trialTo;
  }

  private stops(cell: int): boolean {
    return this.colour[cell] > 0 || !this.puzzle.isInside(cell);
  }

  private charge(): void {
    this.budget.spend(NANOSECONDS_PER_CELL * this.cellsSeen);
    this.cellsSeen = 0;
  }
}

/** Step 2: plays the best L-shaped path again and again, looking one move ahead. */
export function dropAroundCorners(game: Game, budget: Budget): void {
  const corners = new Corners(game, budget);
  const lookahead = budget.share(LOOKAHEAD_SHARE);
  while (!game.isOver() && !budget.expired() && corners.findBest(lookahead)) corners.playBest();
}
