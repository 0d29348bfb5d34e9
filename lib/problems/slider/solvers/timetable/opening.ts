/** Beam search over drops, layered by the turns spent. A move is a block, which goes by its shortest way. */
import type { float, int } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import { mix } from "../../../../kit/hash.ts";
import { Beam } from "../../../../search/beam.ts";
import { Boards } from "../boards.ts";
import { Game } from "../game.ts";
import { stepTowards } from "../grid.ts";
import type { Puzzle } from "../puzzle.ts";
import { ShortestDrops } from "../shortest_drops.ts";
import { MAX_MOVES } from "./route.ts";

const MAX_WIDTH = 32;
/** Longer drops are looked for only when there is no valuable one this short. */
const SHORT_DROP = 2;
/** A state is valued as if the blocks that it has left all had this many more turns to wait. */
const WAIT_TURNS = 40;
/** The share of a block's worth that is credited for dropping the block in front of it. */
const UNCOVERED_SHARE = 0.4;

const NANOSECONDS_PER_STATE = 600;
const NANOSECONDS_PER_CELL = 40;

/** A first game. It always plays to the end: past the budget the beam has width 1, which takes a few milliseconds. */
export function openingGame(puzzle: Puzzle, budget: Budget): Game {
  const beam = new Beam(MAX_WIDTH, MAX_MOVES);
  // A state is a board, its score so far, and the worth of the blocks left.
  const boards = new Boards(puzzle, beam.slots);
  const scores = new Int32Array(beam.slots);
  const worthLeft = new Int32Array(beam.slots);
  const drops = new ShortestDrops(puzzle, boards);

  /** The worth of the next block in the line along which `block` sets off. */
  function worthBehind(slot: int, block: int): int {
    const back = stepTowards(drops.onward[block], block);
    let cell = block + back;
    while (!boards.isTaken(slot, cell)) cell += back;
    return Math.max(0, puzzle.worth(cell));
  }

  function expand(slot: int): void {
    if (worthLeft[slot] === 0) return;
    drops.start(slot);
    let offered = 0;
    let maxDepth = MAX_MOVES;
    while (drops.depth < maxDepth && drops.deepen()) {
      const multiplier = puzzle.turns + 1 - beam.depth - drops.depth;
      while (offered < drops.blocks.length && multiplier > 0) {
        const block = drops.blocks[offered++];
        const worth = puzzle.worth(block);
        const hope: float = (worthLeft[slot] - worth) * (multiplier - WAIT_TURNS) +
          WAIT_TURNS * UNCOVERED_SHARE * worthBehind(slot, block);
        beam.offer(drops.depth, block, -(scores[slot] + worth * multiplier + hope), beam.hash(slot) ^ mix(block));
        if (worth > 0) maxDepth = SHORT_DROP;
      }
    }
    budget.spend(NANOSECONDS_PER_CELL * drops.searched);
  }

  function apply(parent: int, block: int, child: int): void {
    const points: int = puzzle.worth(block) * (puzzle.turns + 1 - beam.depth);
    boards.copy(parent, child);
    boards.toggle(child, block);
    scores[child] = scores[parent] + points;
    worthLeft[child] = worthLeft[parent] - puzzle.worth(block);
  }

  let bestScore = 0;
  worthLeft[beam.start(1)] = puzzle.totalWorth;
  beam.run({ expand, apply }, budget, NANOSECONDS_PER_STATE, () => {
    for (let rank = 0; rank < beam.size; rank++) {
      const slot = beam.slot(rank);
      if (scores[slot] > bestScore) beam.keep(slot);
      bestScore = Math.max(bestScore, scores[slot]);
    }
    return puzzle.turns - beam.depth;
  });
  return dropInOrder(puzzle, beam.kept());
}

function dropInOrder(puzzle: Puzzle, blocks: int[]): Game {
  const game = new Game(puzzle);
  const drops = new ShortestDrops(puzzle, new Boards(puzzle, 1));
  for (const block of blocks) {
    drops.start(0);
    while (drops.moves[block] < 0) drops.deepen();
    drops.drop(block, game);
  }
  return game;
}
