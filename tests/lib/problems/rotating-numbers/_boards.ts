import * as fc from "fast-check";
import { Reader } from "../../../../lib/kit/reader.ts";
import { scoreAnswer } from "../../../../lib/problem.ts";
import * as rules from "../../../../lib/problems/rotating-numbers/rules.ts";
import { Turn } from "../../../../lib/problems/rotating-numbers/solvers/grid.ts";
import { Plan } from "../../../../lib/problems/rotating-numbers/solvers/plan.ts";

export const SEED = 117;

export function solvedCase(size, penalty = 10) {
  return { size, penalty, grid: Array.from({ length: size * size }, (_, i) => i + 1) };
}

/** Shuffled cases with a side in the given range. */
export function cases(smallest, largest) {
  return fc.integer({ min: smallest, max: largest }).chain((size) =>
    fc.record({
      size: fc.constant(size),
      penalty: fc.integer({ min: 1, max: 10 }),
      grid: fc.shuffledSubarray(solvedCase(size).grid, { minLength: size * size }),
    })
  );
}

/** Moves that fit on a board of this side. */
export function moves(board) {
  return fc.integer({ min: 2, max: board }).chain((size) =>
    fc.record({
      row: fc.nat(board - size),
      column: fc.nat(board - size),
      size: fc.constant(size),
      direction: fc.constantFrom("L", "R"),
    })
  );
}

/** The solvers' turns that fit on a board of this side, half turns too. */
export function turns(board) {
  return fc.tuple(moves(board), fc.integer({ min: 1, max: 3 }))
    .map(([{ row, column, size }, quarters]) => new Turn(row, column, size, quarters));
}

export function inputOf({ size, penalty, grid }) {
  return [size, penalty, ...grid].join("\n") + "\n";
}

export function planOf(input) {
  return Plan.read(Reader.of(input));
}

/** The score that the rules give a plan's answer. */
export function judged(input, plan) {
  return scoreAnswer(rules, input, plan.answer().text());
}
