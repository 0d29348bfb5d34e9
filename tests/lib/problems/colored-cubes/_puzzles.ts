/** Small inputs, and the glue between the rules and the solvers. */
import * as fc from "fast-check";
import { Reader } from "podium/kit/reader.ts";
import { scoreAnswer } from "podium/problem.ts";
import { caseText, generate } from "podium/problems/colored-cubes/generate.ts";
import * as rules from "podium/problems/colored-cubes/rules.ts";
import { answerOf, type Plan } from "podium/problems/colored-cubes/solvers/plan.ts";
import { readPuzzle } from "podium/problems/colored-cubes/solvers/puzzle.ts";
import { parseCase } from "podium/rules/replay.ts";

/** A case from cells numbered from 0, row by row. */
export function caseOf(n: number, starts: number[], targets: number[]): rules.Case {
  const cell = (index: number) => ({ x: Math.floor(index / n) + 1, y: index % n + 1 });
  return { n, starts: starts.map(cell), targets: targets.map(cell) };
}

/** Any case up to this size. The cubes are packed into a random window, so that they get in each other's way. */
export function anyCase(largest: number): fc.Arbitrary<rules.Case> {
  const side = fc.integer({ min: 1, max: largest });
  return fc.tuple(side, side, side, fc.nat(), fc.nat(), fc.nat()).chain(([a, b, c, top, left, spare]) => {
    const n = Math.max(a, b, c);
    const [rows, columns] = [Math.min(a, b), Math.min(b, c)];
    const corner = top % (n - rows + 1) * n + left % (n - columns + 1);
    const window = Array.from({ length: rows * columns }, (_, i) => corner + Math.floor(i / columns) * n + i % columns);
    const m = Math.max(1, Math.min(n, window.length) - spare % 2);
    const cells = fc.shuffledSubarray(window, { minLength: m, maxLength: m });
    return fc.tuple(cells, cells).map(([starts, targets]) => caseOf(n, starts, targets));
  });
}

export function generated(family: string, seed = 1) {
  return parseCase(rules, generate(seed, family));
}

export function puzzleOf(testCase: rules.Case) {
  return readPuzzle(Reader.of(caseText(testCase)));
}

/** The score that the rules give a plan. Throws if they refuse it. */
export function judged(testCase: rules.Case, plan: Plan) {
  return scoreAnswer(rules, caseText(testCase), answerOf(plan));
}
