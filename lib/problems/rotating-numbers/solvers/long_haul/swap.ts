import { columnOf, LEFT, RIGHT, rowOf, STRIDE, Turn } from "../grid.ts";

/** The five 2×2 turns that swap the first two cells of a 3×3 square's top row: none fewer do. Row, column, direction. */
const SWAP = [[0, 0, LEFT], [0, 1, LEFT], [1, 0, RIGHT], [0, 1, RIGHT], [1, 0, LEFT]];

/** Turns that swap two tiles and move no other. They cost 5 × (2 × distance - 1): a last resort that always works. */
export function swapping(from: number, to: number, size: number): Turn[] {
  if (from === to) return [];
  const next = from + (STRIDE * Math.sign(rowOf(to) - rowOf(from)) || Math.sign(to - from));
  const first = swappingNeighbours(Math.min(from, next), Math.max(from, next), size);
  return next === to ? first : [...first, ...swapping(next, to, size), ...first];
}

/** `SWAP`, mirrored so that its square lies on the board. */
function swappingNeighbours(earlier: number, later: number, size: number): Turn[] {
  const inRow = later - earlier === 1;
  const alongFits = (inRow ? columnOf(earlier) : rowOf(earlier)) + 2 < size;
  const acrossFits = (inRow ? rowOf(earlier) : columnOf(earlier)) + 2 < size;
  const along = (inRow ? 1 : STRIDE) * (alongFits ? 1 : -1);
  const across = (inRow ? STRIDE : 1) * (acrossFits ? 1 : -1);
  const mirrored = (alongFits === acrossFits) !== inRow;
  const origin = (alongFits ? earlier : later + along) + (acrossFits ? 0 : across);
  return SWAP.map(([row, column, quarters]) => {
    const corner = origin + row * across + column * along;
    const turn = new Turn(rowOf(corner), columnOf(corner), 2, quarters);
    return mirrored ? turn.inverse() : turn;
  });
}
