import { LEFT, RIGHT, turnOf } from "../grid.ts";
import type { Plan } from "../plan.ts";

/** On a smaller board a shuffle may halve its distance by chance, and the beam search needs no help. */
const MIN_SIZE = 7;

/**
 * The puzzle after the turn of the whole board that at least halves its distance, if there is one. The other phases
 * expect a shuffled board, and would unwind one that lies on its side tile by tile.
 */
export function upright(puzzle: Plan): Plan {
  if (puzzle.size < MIN_SIZE) return puzzle;
  let best = puzzle;
  for (let quarters = RIGHT; quarters <= LEFT; quarters++) {
    const turned = puzzle.copy();
    turned.play(turnOf(puzzle.cells[0], puzzle.size, quarters));
    if (2 * turned.distance() <= puzzle.distance()) best = best.orCheaper(turned);
  }
  return best;
}
