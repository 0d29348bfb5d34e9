import { countOnes, type int } from "../../../../host/numbers.ts";
import { cellAt, columnOf, cornerOf, inverseOf, quartersOf, rowOf, sideOf, STRIDE, turnOf, undoing } from "../grid.ts";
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
  for (const source of puzzle.cells) {
    const cell = imageOf(source, puzzle.size, symmetry);
    const tile = imageOf(puzzle.board[source], puzzle.size, symmetry);
    if ((symmetry & BACKWARDS) === 0) image.board[cell] = tile;
    else image.board[tile] = cell;
  }
  return image;
}

/** The plan for `puzzle` that matches `image`, a plan for `mirrored(puzzle, symmetry)`. */
export function unmirrored(image: Plan, puzzle: Plan, symmetry: int): Plan {
  const plan = puzzle.copy();
  // Each mirror changes the direction of every turn.
  const reversed = countOnes(symmetry & ~BACKWARDS) % 2 === 1;
  for (const move of (symmetry & BACKWARDS) === 0 ? image.moves : undoing(image.moves)) {
    const first = sourceOf(cornerOf(move), plan.size, symmetry);
    const last = sourceOf(cornerOf(move) + (sideOf(move) - 1) * (STRIDE + 1), plan.size, symmetry);
    const corner = cellAt(Math.min(rowOf(first), rowOf(last)), Math.min(columnOf(first), columnOf(last)));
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
