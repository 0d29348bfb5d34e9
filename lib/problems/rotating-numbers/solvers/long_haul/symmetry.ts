import { type int, min } from "../../../../host/numbers.ts";
import { cellAt, columnOf, cornerOf, inverseOf, quartersOf, rowOf, sideOf, STRIDE, turnOf } from "../grid.ts";
import { Plan } from "../plan.ts";

/** A symmetry is any set of these. The search is not symmetric, so each shows it the same puzzle afresh. */
const BACKWARDS = 1;
const FLIP_COLUMNS = 2;
const FLIP_ROWS = 4;
const TRANSPOSE = 8;
/** The number of symmetries. */
export const SYMMETRIES: int = 16;

/** The puzzle mirrored. Backwards, each tile starts at home and must reach the cell that it has in `puzzle`. */
export function mirrored(puzzle: Plan, symmetry: int): Plan {
  const image = new Plan(puzzle.size, puzzle.penalty);
  for (let i = 0; i < image.cells.length; i++) {
    const cell = imageOf(puzzle.cells[i], puzzle.size, symmetry);
    const tile = imageOf(puzzle.board[puzzle.cells[i]], puzzle.size, symmetry);
    if ((symmetry & BACKWARDS) === 0) image.board[cell] = tile;
    else image.board[tile] = cell;
  }
  return image;
}

/** The plan for `puzzle` that matches `image`, a plan for `mirrored(puzzle, symmetry)`. */
export function unmirrored(image: Plan, puzzle: Plan, symmetry: int): Plan {
  const plan = puzzle.copy();
  const count = image.moves.length;
  // Each mirror, and running backwards, changes the direction of every turn.
  const reversed = ((symmetry ^ symmetry >> 1 ^ symmetry >> 2 ^ symmetry >> 3) & 1) !== 0;
  for (let i = 0; i < count; i++) {
    const move = image.moves[(symmetry & BACKWARDS) === 0 ? i : count - 1 - i];
    const first = sourceOf(cornerOf(move), plan.size, symmetry);
    const last = sourceOf(cornerOf(move) + (sideOf(move) - 1) * (STRIDE + 1), plan.size, symmetry);
    const corner = cellAt(min(rowOf(first), rowOf(last)), min(columnOf(first), columnOf(last)));
    plan.play(turnOf(corner, sideOf(move), quartersOf(reversed ? inverseOf(move) : move)));
  }
  return plan;
}

function imageOf(cell: int, size: int, symmetry: int): int {
  return transposed(flipped(cell, size, symmetry), symmetry);
}

function sourceOf(cell: int, size: int, symmetry: int): int {
  return flipped(transposed(cell, symmetry), size, symmetry);
}

function flipped(cell: int, size: int, symmetry: int): int {
  const row = (symmetry & FLIP_ROWS) === 0 ? rowOf(cell) : size - 1 - rowOf(cell);
  return cellAt(row, (symmetry & FLIP_COLUMNS) === 0 ? columnOf(cell) : size - 1 - columnOf(cell));
}

function transposed(cell: int, symmetry: int): int {
  return (symmetry & TRANSPOSE) === 0 ? cell : cellAt(columnOf(cell), rowOf(cell));
}
