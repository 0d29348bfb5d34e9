import { Board } from "./board.ts";
import type { Game } from "./game.ts";
import { CELLS, distance } from "./grid.ts";
import { ShortestDrops } from "./shortest_drops.ts";

/** Greedily drops what is left by its shortest way, and digs out the blocks that worthless ones wall in. */
export function dropLeftovers(game: Game): void {
  const drops = new ShortestDrops(game.puzzle, Board.of(game.puzzle, game.grid));
  while (!game.isOver()) {
    drops.start();
    const block = richest(game, drops) ?? bestToDig(game, drops);
    if (block === undefined) return;
    drops.drop(block, game);
  }
}

/** The reachable block with the most worth per move, unless all are worthless. */
function richest({ puzzle, grid }: Game, drops: ShortestDrops): number | undefined {
  let best: number | undefined;
  let bestRate = 0;
  // The search stops at the depth where even the top colour would be too far.
  while ((puzzle.colours - 1) / (drops.depth + 1) > bestRate && drops.deepen()) {
    for (const block of drops.blocks) {
      const rate = (grid[block] - 1) / drops.moves[block];
      if (rate > bestRate) [best, bestRate] = [block, rate];
    }
  }
  return best;
}

/** The reachable block whose drop digs most quickly towards a valuable one, if any of those is left. */
function bestToDig({ grid }: Game, drops: ShortestDrops): number | undefined {
  let best: number | undefined;
  let leastEffort = Infinity;
  for (let cell = 0; cell < CELLS; cell++) {
    if (grid[cell] <= 1) continue;
    for (const block of drops.blocks) {
      // Nearness counts first, so that each dig carries on from the last.
      const effort = distance(block, cell) * CELLS + drops.moves[block];
      if (effort < leastEffort) [best, leastEffort] = [block, effort];
    }
  }
  return best;
}
