/**
 * Optimal answers for a 4×4 board, by meeting in the middle: a table holds the best score of every board near the end,
 * and iterative deepening from the puzzle looks for a way into it.
 *
 * A board is two integers with four bits per cell: `upper` for the first eight cells, and `lower` for the rest.
 *
 * @module
 */
import type { float, int } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import { mix } from "../../../../kit/hash.ts";
import { cellsOf, columnOf, costOf, identity, LEFT, RIGHT, rotate, rowOf, turnOf } from "../grid.ts";
import type { Plan } from "../plan.ts";

export const EXACT_SIZE = 4;
/** The table's greatest score. Each further unit makes it about `GROWTH` times as large. */
const MAX_RADIUS = 7;
const GROWTH: float = 12;
const BOARD_NANOSECONDS = 120;
const UNKNOWN = 99;
/** The last cell follows from the others, so the table keeps the score in its bits. */
const KEY_MASK = 0x0fffffff;

interface Board {
  upper: int;
  lower: int;
}

const BLANK: Board = { upper: 0, lower: 0 };

interface Move {
  turn: int;
  cost: int;
  /** The cells that it changes, as a set of bits and as a list, and where each of the list gets its tile from. */
  mask: int;
  targets: Int32Array;
  sources: Int32Array;
}

/** Every move, with each right turn at an even index and its left turn after it. */
function listMoves(): Move[] {
  const cells = cellsOf(EXACT_SIZE);
  const moves: Move[] = [];
  for (let side = 2; side <= EXACT_SIZE; side++) {
    for (const corner of cells) {
      if (Math.max(rowOf(corner), columnOf(corner)) + side > EXACT_SIZE) continue;
      for (const quarters of [RIGHT, LEFT]) {
        const turn = turnOf(corner, side, quarters);
        const board = identity();
        rotate(board, turn);
        const targets = cells.map((_, i) => i).filter((i) => board[cells[i]] !== cells[i]);
        const sources = targets.map((i) => cells.indexOf(board[cells[i]]));
        moves.push({ turn, cost: costOf(turn), mask: targets.reduce((mask, i) => mask | 1 << i, 0), targets, sources });
      }
    }
  }
  return moves;
}

function tileAt(upper: int, lower: int, cell: int): int {
  return (cell < 8 ? upper : lower) >> 4 * (cell & 7) & 15;
}

function withTile({ upper, lower }: Board, cell: int, tile: int): Board {
  const bits = (tileAt(upper, lower, cell) ^ tile) << 4 * (cell & 7);
  return { upper: cell < 8 ? upper ^ bits : upper, lower: cell < 8 ? lower : lower ^ bits };
}

function turned({ upper, lower }: Board, { targets, sources }: Move): Board {
  let upperChange: int = 0;
  let lowerChange: int = 0;
  for (let i = 0; i < targets.length; i++) {
    const cell = targets[i];
    const bits = (tileAt(upper, lower, cell) ^ tileAt(upper, lower, sources[i])) << 4 * (cell & 7);
    if (cell < 8) upperChange |= bits;
    else lowerChange |= bits;
  }
  return { upper: upper ^ upperChange, lower: lower ^ lowerChange };
}

function apart(cell: int, tile: int): int {
  return Math.abs((cell >> 2) - (tile >> 2)) + Math.abs((cell & 3) - (tile & 3));
}

function distanceOf({ upper, lower }: Board): int {
  let sum = 0;
  for (let cell = 0; cell < 16; cell++) sum += apart(cell, tileAt(upper, lower, cell));
  return sum;
}

/** Swaps the bits under `mask` with those `shift` places higher. */
function swapBits(bits: int, mask: int, shift: int): int {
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

  constructor(readonly radius: int, moves: Move[], penalty: int, budget: Budget) {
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

  score(board: Board): int {
    const at = this.find(canonical(board));
    return this.entries[at] === 0 ? UNKNOWN : this.entries[at + 1] >> 28;
  }

  /** Open addressing. No board has an `upper` of 0, so that marks a free place. */
  private find({ upper, lower }: Board): int {
    const entries = this.entries;
    const mask = entries.length - 2;
    let at: int = mix(upper ^ Math.imul(lower, 0x61c88647)) & mask;
    while (entries[at] !== 0 && (entries[at] !== upper || ((entries[at + 1] ^ lower) & KEY_MASK) !== 0)) {
      at = (at + 2) & mask;
    }
    return at;
  }
}

/** Every board whose tiles' distances from home sum to `distance`. */
function boardsAt(distance: int): Board[] {
  const boards: Board[] = [];
  function fill(board: Board, cell: int, used: int, left: int): void {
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
  const moves = listMoves();
  let radius = Math.min(MAX_RADIUS, known.score() >> 1);
  while (radius > 0 && BOARD_NANOSECONDS * GROWTH ** radius > 1e9 * budget.remaining()) radius--;
  const endgames = new Endgames(radius, moves, penalty, budget);
  const path: int[] = [];

  /** Whether `board` can score at most `allowed`. If so, `path` ends with the turns that do. */
  function search(board: Board, allowed: int, last: int): boolean {
    const scoreIfLeft: int = penalty * distanceOf(board);
    if (scoreIfLeft <= allowed) return true;
    if (budget.expired()) return false;
    budget.spend(BOARD_NANOSECONDS * moves.length);
    for (let i = 0; i < moves.length; i++) {
      const move = moves[i];
      const left: int = allowed - move.cost;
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
    if (search(start, score, -1)) {
      const plan = puzzle.copy();
      plan.playAll(path);
      return plan;
    }
    if (budget.expired()) return undefined;
  }
  return known;
}

/** Whether some other sequence does what move `first` and then move `second` do, and comes earlier or costs less. */
function isRedundant(moves: Move[], first: int, second: int): boolean {
  const undoes = second === (first ^ 1);
  const twoLeftTurns = second === first && (first & 1) === 1;
  return undoes || twoLeftTurns || (second < first && (moves[first].mask & moves[second].mask) === 0);
}
