import type { int } from "../../../host/numbers.ts";
import { columnOf, inverseOf, LEFT, RIGHT, rowOf, STRIDE, turnOf } from "./grid.ts";
import type { Plan } from "./plan.ts";

/** The five 2×2 turns that swap the first two cells of a 3×3 square's top row: none fewer do. Row, column, direction. */
const SWAP = [[0, 0, LEFT], [0, 1, LEFT], [1, 0, RIGHT], [0, 1, RIGHT], [1, 0, LEFT]];

/** Swaps the tiles in two cells and moves no other. It costs 5 × (2 × distance - 1): a last resort that always works. */
export function swapTiles(plan: Plan, from: int, to: int): void {
  if (from === to) return;
  const rows = rowOf(to) - rowOf(from);
  const next = from + (rows > 0 ? STRIDE : rows < 0 ? -STRIDE : to > from ? 1 : -1);
  swapNeighbours(plan, from, next);
  if (next === to) return;
  swapTiles(plan, next, to);
  swapNeighbours(plan, from, next);
}

/** Plays `SWAP`, mirrored so that its square lies on the board. */
function swapNeighbours(plan: Plan, first: int, second: int): void {
  const later = Math.max(first, second);
  const earlier = first + second - later;
  const inRow = later - earlier === 1;
  const alongFits = (inRow ? columnOf(earlier) : rowOf(earlier)) + 2 < plan.size;
  const acrossFits = (inRow ? rowOf(earlier) : columnOf(earlier)) + 2 < plan.size;
  const along = (inRow ? 1 : STRIDE) * (alongFits ? 1 : -1);
  const across = (inRow ? STRIDE : 1) * (acrossFits ? 1 : -1);
  const mirrored = (alongFits === acrossFits) !== inRow;
  const corner = (alongFits ? earlier : later + along) + (acrossFits ? 0 : across);
  for (const [row, column, quarters] of SWAP) {
    const turn = turnOf(corner + row * across + column * along, 2, quarters);
    plan.play(mirrored ? inverseOf(turn) : turn);
  }
}
