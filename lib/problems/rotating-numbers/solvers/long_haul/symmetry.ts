import { cellAt, columnOf, LEFT, RIGHT, rowOf, Turn, undoing } from "../grid.ts";
import { Plan } from "../plan.ts";

/** On a smaller board a shuffle may halve its distance by chance, and the beam search needs no help. */
const MIN_UPRIGHT_SIZE = 7;

/** The search is not symmetric, so each of these shows it the same puzzle afresh. */
export const SYMMETRIES = Array.from({ length: 16 }, (_, bits) => {
  const [backwards, flipsColumns, flipsRows, transposes] = [1, 2, 4, 8].map((bit) => (bits & bit) !== 0);
  return { backwards, flipsColumns, flipsRows, transposes };
});

type Symmetry = typeof SYMMETRIES[number];

/** The puzzle mirrored. Backwards, each tile starts at home and must reach the cell that it has in `puzzle`. */
export function mirrored({ size, penalty, cells, board }: Plan, symmetry: Symmetry): Plan {
  function imageOf(cell: number): number {
    const row = symmetry.flipsRows ? size - 1 - rowOf(cell) : rowOf(cell);
    const column = symmetry.flipsColumns ? size - 1 - columnOf(cell) : columnOf(cell);
    return symmetry.transposes ? cellAt(column, row) : cellAt(row, column);
  }

  const image = new Plan(size, penalty);
  for (const cell of cells) {
    if (symmetry.backwards) image.board[imageOf(board[cell])] = imageOf(cell);
    else image.board[imageOf(cell)] = imageOf(board[cell]);
  }
  return image;
}

/** The turns that do to a puzzle what `turns` do to its mirror image. */
export function unmirrored(turns: Turn[], size: number, symmetry: Symmetry): Turn[] {
  const { backwards, flipsColumns, flipsRows, transposes } = symmetry;
  return (backwards ? undoing(turns) : turns).map(({ row, column, side, quarters }) => {
    const top = transposes ? column : row, left = transposes ? row : column;
    const mirror = (start: number, flips: boolean) => flips ? size - side - start : start;
    const turn = new Turn(mirror(top, flipsRows), mirror(left, flipsColumns), side, quarters);
    // Each mirror changes the direction of every turn.
    return (flipsRows !== flipsColumns) !== transposes ? turn.inverse() : turn;
  });
}

/**
 * The puzzle after the turn of the whole board that at least halves its distance, if there is one. The other phases
 * expect a shuffled board, and would unwind one that lies on its side tile by tile.
 */
export function upright(puzzle: Plan): Plan {
  let best = puzzle;
  for (let quarters = RIGHT; quarters <= LEFT && puzzle.size >= MIN_UPRIGHT_SIZE; quarters++) {
    const turned = puzzle.after([new Turn(0, 0, puzzle.size, quarters)]);
    if (2 * turned.distance() <= puzzle.distance()) best = best.orCheaper(turned);
  }
  return best;
}
