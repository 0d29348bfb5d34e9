/**
 * Walks each cube straight home and pushes aside whatever is in its way, until all are home. Nothing proves that this
 * ends, so it gives way to the construction once it is the longer of the two.
 *
 * @module
 */
import { Random } from "../../../kit/random.ts";
import { Reader } from "../../../kit/reader.ts";
import { reportProgress } from "../../../kit/report.ts";
import { construct } from "./construction.ts";
import { Board } from "./hill_climb/board.ts";
import { answerOf, type Plan, shorter } from "./plan.ts";
import { type Puzzle, readPuzzle } from "./puzzle.ts";

/** A valid plan, in a few milliseconds whatever the budget. */
export function solve(puzzle: Puzzle, random: Random): Plan {
  const fallback = construct(puzzle);
  reportProgress("climbing", fallback.length);
  return shorter(fallback, climb(puzzle, random, fallback.length));
}

/** A complete plan, or an unfinished one of `limit` moves or more. */
function climb(puzzle: Puzzle, random: Random, limit: number): Plan {
  const board = new Board(puzzle, limit);
  const order = puzzle.starts.map((_, cube) => cube);
  while (!board.solved() && !board.exhausted()) {
    random.shuffle(order);
    for (const cube of order) board.walkHome(cube, random);
  }
  return board.plan;
}

if (import.meta.main) console.log(answerOf(solve(readPuzzle(new Reader()), Random.start())));
