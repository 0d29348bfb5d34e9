/** Beam search over drops, layered by the turns spent. A move is a block, which goes by its shortest way. */
import type { Budget } from "../../../../kit/budget.ts";
import { mix } from "../../../../kit/hash.ts";
import { Beam } from "../../../../search/beam.ts";
import { Board } from "../board.ts";
import { Game } from "../game.ts";
import { stepTowards } from "../grid.ts";
import type { Puzzle } from "../puzzle.ts";
import { ShortestDrops } from "../shortest_drops.ts";
import { MAX_MOVES } from "./legs.ts";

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
  const start = { board: Board.of(puzzle), score: 0, worthLeft: puzzle.totalWorth };
  const states = Array.from({ length: beam.slots }, () => start);
  const drops = new ShortestDrops(puzzle, start.board);

  /** The worth of the next block in the line along which `block` sets off. */
  function worthBehind(board: Board, block: number): number {
    const back = stepTowards(drops.onward[block], block);
    let cell = block + back;
    while (!board.isTaken(cell)) cell += back;
    return Math.max(0, puzzle.worth(cell));
  }

  function expand(slot: number): void {
    const { board, score, worthLeft } = states[slot];
    if (worthLeft === 0) return;
    drops.start(board);
    let offered = 0;
    let maxDepth = MAX_MOVES;
    while (drops.depth < maxDepth && drops.deepen()) {
      const multiplier = puzzle.turns + 1 - beam.depth - drops.depth;
      while (offered < drops.blocks.length && multiplier > 0) {
        const block = drops.blocks[offered++];
        const worth = puzzle.worth(block);
        const hope = (worthLeft - worth) * (multiplier - WAIT_TURNS) +
          WAIT_TURNS * UNCOVERED_SHARE * worthBehind(board, block);
        beam.offer(drops.depth, block, -(score + worth * multiplier + hope), beam.hash(slot) ^ mix(block));
        if (worth > 0) maxDepth = SHORT_DROP;
      }
    }
    budget.spend(NANOSECONDS_PER_CELL * drops.searched);
  }

  function apply(parent: number, block: number, child: number): void {
    const { board, score, worthLeft } = states[parent];
    const worth = puzzle.worth(block);
    const points = worth * (puzzle.turns + 1 - beam.depth);
    states[child] = { board: board.clone(), score: score + points, worthLeft: worthLeft - worth };
    states[child].board.toggle(block);
  }

  let bestScore = 0;
  beam.start(1);
  beam.run({ expand, apply }, budget, NANOSECONDS_PER_STATE, () => {
    for (let rank = 0; rank < beam.size; rank++) {
      const slot = beam.slot(rank);
      if (states[slot].score > bestScore) beam.keep(slot);
      bestScore = Math.max(bestScore, states[slot].score);
    }
    return puzzle.turns - beam.depth;
  });
  return dropInOrder(puzzle, beam.kept());
}

function dropInOrder(puzzle: Puzzle, blocks: number[]): Game {
  const game = new Game(puzzle);
  const drops = new ShortestDrops(puzzle, Board.of(puzzle));
  for (const block of blocks) {
    drops.start();
    while (drops.moves[block] === 0) drops.deepen();
    drops.drop(block, game);
  }
  return game;
}
