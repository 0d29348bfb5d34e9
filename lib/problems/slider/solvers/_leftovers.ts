import type { int } from "../../../host/numbers.ts";
import { Boards } from "./_boards.ts";
import type { Game } from "./_game.ts";
import { CELLS, distance, NOWHERE } from "./_grid.ts";
import { Survey } from "./_survey.ts";

/** The reachable block with the most worth per move; `NOWHERE` if all are worthless. */
function richest(game: Game, survey: Survey): int {
  let best: int = NOWHERE;
  let bestWorth: int = 0;
  let bestMoves: int = 1;
  let seen: int = 0;
  // The search stops at the depth where even the top colour would be too far.
  while ((game.puzzle.colours - 1) * bestMoves > bestWorth * (survey.depth + 1) && survey.deepen()) {
    for (; seen < survey.count; seen++) {
      const worth = game.colour[survey.blocks[seen]] - 1;
      if (worth * bestMoves <= bestWorth * survey.depth) continue;
      best = survey.blocks[seen];
      bestWorth = worth;
      bestMoves = survey.depth;
    }
  }
  return best;
}

/** The reachable block whose drop digs most quickly towards a valuable one; `NOWHERE` if none of those is left. */
function bestToDig(game: Game, survey: Survey): int {
  let best: int = NOWHERE;
  let bestEffort: int = CELLS * CELLS;
  for (let cell = 0; cell < CELLS; cell++) {
    if (game.colour[cell] <= 1) continue;
    for (let i = 0; i < survey.count; i++) {
      const block = survey.blocks[i];
      // Nearness counts first, so that each dig carries on from the last.
      const effort = distance(block, cell) * CELLS + survey.moves[block];
      if (effort < bestEffort) best = block;
      bestEffort = Math.min(bestEffort, effort);
    }
  }
  return best;
}

/** Drops what is left by its shortest way, and digs out the blocks that worthless ones wall in. */
export function dropLeftovers(game: Game): void {
  const boards = new Boards(game.puzzle, 1);
  for (let cell = 0; cell < CELLS; cell++) {
    if ((game.colour[cell] > 0) !== (game.puzzle.colour[cell] > 0)) boards.toggle(0, cell);
  }
  const survey = new Survey(game.puzzle, boards);
  while (!game.isOver()) {
    survey.start(0);
    let block = richest(game, survey);
    if (block === NOWHERE) block = bestToDig(game, survey);
    if (block === NOWHERE) return;
    survey.drop(block, game);
    boards.toggle(0, block);
  }
}
