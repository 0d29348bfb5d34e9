import { type int, toInt } from "../../../../host/numbers.ts";
import type { Budget } from "../../../../kit/budget.ts";
import { mix } from "../../../../kit/hash.ts";
import { Beam, type BeamSpace } from "../../../../search/beam.ts";
import { Boards } from "../_boards.ts";
import { Game } from "../_game.ts";
import { stepTowards } from "../_grid.ts";
import type { Puzzle } from "../_puzzle.ts";
import { Survey } from "../_survey.ts";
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

/** Boards from which blocks have only been dropped, each by its shortest way. A move is the block. */
class Drops implements BeamSpace {
  /** By slot: the score so far, and the worth of the blocks left. */
  readonly scores: Int32Array;
  readonly worthLeft: Int32Array;

  private readonly puzzle: Puzzle;
  private readonly beam: Beam;
  private readonly budget: Budget;
  private readonly boards: Boards;
  private readonly survey: Survey;

  constructor(puzzle: Puzzle, beam: Beam, budget: Budget) {
    this.puzzle = puzzle;
    this.beam = beam;
    this.budget = budget;
    this.boards = new Boards(puzzle, beam.slots);
    this.survey = new Survey(puzzle, this.boards);
    this.scores = new Int32Array(beam.slots);
    this.worthLeft = new Int32Array(beam.slots);
    this.worthLeft[0] = puzzle.totalWorth;
  }

  expand(slot: int, beam: Beam): void {
    if (this.worthLeft[slot] === 0) return;
    const survey = this.survey;
    survey.start(slot);
    let offered: int = 0;
    let bestWorth: int = 0;
    while (survey.depth < (bestWorth > 0 ? SHORT_DROP : MAX_MOVES) && survey.deepen()) {
      const multiplier = this.puzzle.turns + 1 - beam.depth - survey.depth;
      for (; offered < survey.count && multiplier > 0; offered++) {
        const block = survey.blocks[offered];
        const worth = this.puzzle.worth(block);
        const left = this.worthLeft[slot] - worth;
        const hope = left * (multiplier - WAIT_TURNS) +
          WAIT_TURNS * UNCOVERED_SHARE * this.worthBehind(slot, block);
        const value = this.scores[slot] + worth * multiplier + hope;
        beam.offer(survey.depth, block, -value, beam.hash(slot) ^ mix(block));
        bestWorth = Math.max(bestWorth, worth);
      }
    }
    this.budget.spend(NANOSECONDS_PER_STATE + NANOSECONDS_PER_CELL * survey.searched);
  }

  apply(parent: int, block: int, child: int): void {
    const worth = this.puzzle.worth(block);
    this.boards.copy(parent, child);
    this.boards.toggle(child, block);
    this.scores[child] = this.scores[parent] + worth * (this.puzzle.turns + 1 - this.beam.depth);
    this.worthLeft[child] = this.worthLeft[parent] - worth;
  }

  /** The worth of the next block in the line along which `block` sets off. */
  private worthBehind(slot: int, block: int): int {
    const back = stepTowards(this.survey.onward[block], block);
    let cell = block + back;
    while (!this.boards.isTaken(slot, cell)) cell += back;
    return Math.max(0, this.puzzle.worth(cell));
  }
}

/**
 * A first game, by a beam search over drops that is layered by the turns spent. It always plays to the end: once the
 * budget is used up it goes on at width 1, which takes a few milliseconds.
 */
export function openingGame(puzzle: Puzzle, budget: Budget): Game {
  const beam = new Beam(MAX_WIDTH, MAX_MOVES);
  const drops = new Drops(puzzle, beam, budget);
  let width: int = 1;
  let expanded: int = 1;
  let bestScore: int = 0;
  beam.start(width);
  while (beam.advance(drops, width)) {
    for (let rank = 0; rank < beam.size; rank++) {
      if (drops.scores[beam.slot(rank)] <= bestScore) continue;
      bestScore = drops.scores[beam.slot(rank)];
      beam.keep(beam.slot(rank));
    }
    const layersLeft = Math.max(1, puzzle.turns - beam.depth);
    const statesLeft = budget.remaining() * expanded / (budget.used() + 1e-9);
    width = toInt(Math.min(MAX_WIDTH, statesLeft / layersLeft));
    expanded += beam.size;
  }
  return dropInOrder(puzzle, beam.kept());
}

function dropInOrder(puzzle: Puzzle, blocks: int[]): Game {
  const game = new Game(puzzle);
  const boards = new Boards(puzzle, 1);
  const survey = new Survey(puzzle, boards);
  for (const block of blocks) {
    survey.start(0);
    while (survey.moves[block] < 0) survey.deepen();
    survey.drop(block, game);
    boards.toggle(0, block);
  }
  return game;
}
