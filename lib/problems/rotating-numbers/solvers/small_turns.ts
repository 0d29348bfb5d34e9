/**
 * Valuing and hashing the board that a 2×2 or 3×3 turn would lead to, without making the turn.
 *
 * @module
 */
import type { int } from "../../../host/numbers.ts";
import { mix } from "../../../kit/hash.ts";
import { type Board, CELLS, CENTRE, columnOf, LEFT, RIGHT, rowOf, type Step, STRIDE, Turn } from "./grid.ts";

/** What turning a square would add to a value, by direction. */
export interface Change {
  right: number;
  left: number;
}

/** The steps of the four kinds of small turn, by `kindOf`, with cells counted from the square's top-left one. */
export const STEPS = [2, 3].flatMap((side) => [RIGHT, LEFT].map((quarters) => relativeSteps(side, quarters)));

export function kindOf(side: number, quarters: number): number {
  return 2 * (side - 2) + (quarters === RIGHT ? 0 : 1);
}

/** Every small turn, at 4 × its corner + its kind. */
export const SMALL_TURNS = Array.from({ length: 4 * CELLS }, (_, i) => {
  const corner = Math.floor(i / 4);
  return new Turn(rowOf(corner), columnOf(corner), i % 4 < 2 ? 2 : 3, i % 2 === 0 ? RIGHT : LEFT);
});

function relativeSteps(side: number, quarters: number): Step[] {
  const turn = new Turn(0, 0, side, quarters);
  return turn.steps().map(({ from, to }) => ({ from: from - turn.corner, to: to - turn.corner }));
}

/** The places that a tile can have in a small turn: four in a 2×2 square, then eight in a 3×3 one. */
const ROLES = 12;

/** What small turns do to a value that sums a table of displacements over the tiles. */
export class Changes {
  /** By displacement and role: the change to the right in the high 16 bits, plus that to the left. One sum gives both. */
  private readonly table = new Int32Array(2 * CENTRE * ROLES);

  constructor(values: Int16Array, size: number) {
    const rights = [...STEPS[0], ...STEPS[2]], lefts = [...STEPS[1], ...STEPS[3]];
    for (let rows = 1 - size; rows < size; rows++) {
      for (let columns = 1 - size; columns < size; columns++) {
        const at = CENTRE + rows * STRIDE + columns;
        const change = ({ from, to }: Step) => values[at + from - to] - values[at];
        rights.forEach((right, role) => this.table[at * ROLES + role] = (change(right) << 16) + change(lefts[role]));
      }
    }
  }

  of(board: Board, corner: int, side: number): Change {
    const second = corner + STRIDE, third = second + STRIDE;
    const both = side === 2
      ? this.at(board, corner, 0) + this.at(board, corner + 1, 1) + this.at(board, second, 2) +
        this.at(board, second + 1, 3)
      : this.at(board, corner, 4) + this.at(board, corner + 1, 5) + this.at(board, corner + 2, 6) +
        this.at(board, second, 7) + this.at(board, second + 2, 8) +
        this.at(board, third, 9) + this.at(board, third + 1, 10) + this.at(board, third + 2, 11);
    return { right: (both + 0x8000) >> 16, left: (both << 16) >> 16 };
  }

  private at(board: Board, cell: number, role: number): number {
    return this.table[(CENTRE + board[cell] - cell) * ROLES + role];
  }
}

const KEYS = Int32Array.from({ length: CELLS }, (_, cell) => mix(cell + 1));

/** The Zobrist key of a tile in a cell, without a table of all pairs. */
export function keyOf(tile: number, cell: number): number {
  return Math.imul(KEYS[tile] ^ 0x5bd1e995, KEYS[cell]);
}

/** What a small turn does to the XOR of the keys. If `inverse`, the hash is that of the inverse of `board`. */
export function hashChange(board: Board, corner: number, kind: number, inverse = false): number {
  let change = 0;
  for (const { from, to } of STEPS[kind]) {
    const tile = board[corner + from];
    change ^= inverse
      ? keyOf(corner + from, tile) ^ keyOf(corner + to, tile)
      : keyOf(tile, corner + from) ^ keyOf(tile, corner + to);
  }
  return change;
}
