/**
 * Optimal answers for a 4×4 board, by meeting in the middle: a table holds the best score of every board near the end,
 * and iterative deepening from the puzzle looks for a way into it.
 *
 * A board is two integers with four bits per cell: `upper` for the first eight cells, and `lower` for the rest.
 *
 * @module
 */
import type { Budget } from "../../../../kit/budget.ts";
import { mix } from "../../../../kit/hash.ts";
import { cellsIn, columnOf, LEFT, RIGHT, rowOf, type Step, Turn } from "../grid.ts";
import type { Plan } from "../plan.ts";

export const EXACT_SIZE = 4;
/** The table's greatest score. Each further unit makes it about `GROWTH` times as large. */
const MAX_RADIUS = 7;
const GROWTH = 12;
const BOARD_NANOSECONDS = 120;
const UNKNOWN = 99;
/** The last cell follows from the others, so the table keeps the score in its bits. */
const KEY_MASK = 0x0fffffff;

interface Board {
  upper: number;
  lower: number;
}

const BLANK: Board = { upper: 0, lower: 0 };

interface Move {
  turn: Turn;
  cost: number;
  /** With the cells numbered from 0 to 15. */
  steps: Step[];
  /** The cells that it changes, as a set of bits. */
  mask: number;
}

/** Every move from the cheapest up, with each right turn at an even index and its left turn after it. */
function listMoves(cells: number[]): Move[] {
  const moves: Move[] = [];
  for (let side = 2; side <= EXACT_SIZE; side++) {
    for (const corner of cellsIn({ row: 0, column: 0, side: EXACT_SIZE - side + 1 })) {
      for (const quarters of [RIGHT, LEFT]) {
        const turn = new Turn(rowOf(corner), columnOf(corner), side, quarters);
        const steps = turn.steps().map(({ from, to }) => ({ from: cells.indexOf(from), to: cells.indexOf(to) }));
        moves.push({ turn, cost: turn.cost, steps, mask: steps.reduce((mask, { to }) => mask | 1 << to, 0) });
      }
    }
  }
  return moves;
}

function tileAt({ upper, lower }: Board, cell: number): number {
  return (cell < 8 ? upper : lower) >> 4 * (cell & 7) & 15;
}

function withTile(board: Board, cell: number, tile: number): Board {
  const bits = (tileAt(board, cell) ^ tile) << 4 * (cell & 7);
  return { upper: board.upper ^ (cell < 8 ? bits : 0), lower: board.lower ^ (cell < 8 ? 0 : bits) };
}

function turned(board: Board, { steps }: Move): Board {
  return steps.reduce((next, { from, to }) => withTile(next, to, tileAt(board, from)), board);
}

function apart(cell: number, tile: number): number {
  return Math.abs((cell >> 2) - (tile >> 2)) + Math.abs((cell & 3) - (tile & 3));
}

function distanceOf(board: Board): number {
  let sum = 0;
  for (let cell = 0; cell < 16; cell++) sum += apart(cell, tileAt(board, cell));
  return sum;
}

/** Swaps the bits under `mask` with those `shift` places higher. */
function swapBits(bits: number, mask: number, shift: number): number {
  const differing = (bits ^ bits >> shift) & mask;
  return bits ^ differing ^ differing << shift;
}

// A mirror image moves the cells and renames the tiles alike, so it has the same best score.
function flipRows({ upper, lower }: Board): Board {
  return { upper: swapBits(lower, 0xffff, 16) ^ ~0x33333333, lower: swapBits(upper, 0xffff, 16) ^ ~0x33333333 };
}

function transpose({ upper, lower }: Board): Board {
  const differing = (upper >> 8 ^ lower) & 0x00ff00ff;
  return {
    upper: swapBits(swapBits(upper ^ differing << 8, 0xf0f0, 12), 0x33333333, 2),
    lower: swapBits(swapBits(lower ^ differing, 0xf0f0, 12), 0x33333333, 2),
  };
}

/** The least of a board's eight mirror images. */
function canonical(board: Board): Board {
  let least = board;
  let image = board;
  for (let i = 1; i < 8; i++) {
    image = (i & 1) === 1 ? flipRows(image) : transpose(image);
    if (image.upper < least.upper || (image.upper === least.upper && image.lower < least.lower)) least = image;
  }
  return least;
}

/** The best score, the penalty included, of every board for which that is at most `radius`. */
class Endgames {
  private readonly entries: Int32Array;

  constructor(readonly radius: number, moves: Move[], penalty: number, budget: Budget) {
    this.entries = new Int32Array(2 << Math.max(10, 3 + 3 * radius));
    const layers: Board[][] = [];
    for (let score = 0; score <= radius; score++) {
      const layer: Board[] = [];
      const add = (image: Board): void => {
        const board = canonical(image);
        const at = this.find(board);
        if (this.entries[at] !== 0) return;
        this.entries[at] = board.upper;
        this.entries[at + 1] = board.lower & KEY_MASK | score << 28;
        if (score < radius) layer.push(board);
      };
      if (Number.isInteger(score / penalty)) boardsAt(score / penalty).forEach(add);
      for (const move of moves) {
        if (move.cost > score || budget.expired()) continue;
        for (const board of layers[score - move.cost]) add(turned(board, move));
        budget.spend(BOARD_NANOSECONDS * layers[score - move.cost].length);
      }
      layers.push(layer);
    }
  }

  score(board: Board): number {
    const at = this.find(canonical(board));
    return this.entries[at] === 0 ? UNKNOWN : this.entries[at + 1] >> 28;
  }

  /** Open addressing. No board has an `upper` of 0, so that marks a free place. */
  private find({ upper, lower }: Board): number {
    const entries = this.entries;
    const mask = entries.length - 2;
    let at = mix(upper ^ Math.imul(lower, 0x61c88647)) & mask;
    while (entries[at] !== 0 && (entries[at] !== upper || ((entries[at + 1] ^ lower) & KEY_MASK) !== 0)) {
      at = (at + 2) & mask;
    }
    return at;
  }
}

/** Every board whose tiles' distances from home sum to `distance`. */
function boardsAt(distance: number): Board[] {
  const boards: Board[] = [];
  function fill(board: Board, cell: number, used: number, left: number): void {
    if (cell === 16 && left === 0) boards.push(board);
    for (let tile = 0; cell < 16 && tile < 16; tile++) {
      if ((used >> tile & 1) !== 0 || apart(cell, tile) > left) continue;
      fill(withTile(board, cell, tile), cell + 1, used | 1 << tile, left - apart(cell, tile));
    }
  }
  fill(BLANK, 0, 0, distance);
  return boards;
}

/**
 * An optimal plan for a 4×4 `puzzle`, or `undefined` if the time runs out first. That is `known` itself if no plan scores
 * less. The time grows about twelvefold with each unit of the optimal score.
 */
export function solveExactly(puzzle: Plan, known: Plan, budget: Budget): Plan | undefined {
  const { cells, penalty } = puzzle;
  const moves = listMoves(cells);
  let radius = Math.min(MAX_RADIUS, Math.floor(known.score() / 2));
  while (radius > 0 && BOARD_NANOSECONDS * GROWTH ** radius > 1e9 * budget.remaining()) radius--;
  const endgames = new Endgames(radius, moves, penalty, budget);
  const path: Turn[] = [];

  /** Whether `board` can score at most `allowed`. If so, `path` ends with the turns that do. */
  function search(board: Board, allowed: number, last: number): boolean {
    const scoreIfLeft = penalty * distanceOf(board);
    if (scoreIfLeft <= allowed) return true;
    if (budget.expired()) return false;
    budget.spend(BOARD_NANOSECONDS * moves.length);
    for (let i = 0; i < moves.length; i++) {
      const move = moves[i];
      const left = allowed - move.cost;
      if (left < 0) break;
      if (allowed > radius && last >= 0 && isRedundant(moves, last, i)) continue;
      const next = turned(board, move);
      if (left <= radius && endgames.score(next) > left) continue;
      path.push(move.turn);
      if (search(next, left, i)) return true;
      path.pop();
    }
    return false;
  }

  const start = cells.reduce((board, cell, i) => withTile(board, i, cells.indexOf(puzzle.board[cell])), BLANK);
  for (let score = 0; score < known.score(); score++) {
    if (search(start, score, -1)) return puzzle.after(path);
    if (budget.expired()) return undefined;
  }
  return known;
}

/** Whether some other sequence does what move `first` and then move `second` do, and comes earlier or costs less. */
function isRedundant(moves: Move[], first: number, second: number): boolean {
  const undoes = second === (first ^ 1);
  const twoLeftTurns = second === first && (first & 1) === 1;
  return undoes || twoLeftTurns || (second < first && (moves[first].mask & moves[second].mask) === 0);
}
