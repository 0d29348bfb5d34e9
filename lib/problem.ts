/**
 * Everything that the author of a problem needs: the interfaces to fill in, and the means to read text and refuse it.
 *
 * @example
 * ```ts
 * import { assertEquals, assertThrows } from "@std/assert";
 * import { Fault, type Rules, scoreAnswer } from "podium/problem.ts";
 *
 * // Walk from 0 to the goal in steps of 1 to 3.
 * const rules: Rules<number, { left: number; steps: number }, number> = {
 *   readCase: (input) => input.int("the goal", 1, 100),
 *   start: (goal) => ({ left: goal, steps: 0 }),
 *   *readMoves(answer) {
 *     while (!answer.atEnd()) yield answer.int("the step", 1, 3);
 *   },
 *   play(state, step) {
 *     state.left -= step;
 *     state.steps++;
 *   },
 *   finish(state) {
 *     if (state.left !== 0) throw new Fault(`the walk ends ${state.left} from the goal`);
 *   },
 *   score: (state) => state.steps,
 * };
 * assertEquals(scoreAnswer(rules, "5", "3 2"), 2);
 * assertThrows(() => scoreAnswer(rules, "5", "3 4"), Fault, "move 2: the step is 4, expected 1 to 3");
 * ```
 *
 * @module
 */
import type { Rules } from "./rules/rules.ts";

export { Fault } from "./rules/fault.ts";
export { scoreAnswer } from "./rules/replay.ts";
export type { Rules } from "./rules/rules.ts";
export type { Scanner } from "./rules/scanner.ts";

/** The default export of a problem folder's `problem.ts`. The folder's name is the problem's name. */
export interface Problem<Case = unknown, State = unknown, Move = unknown> {
  /** Whether a lower or a higher score is better. */
  goal: "minimize" | "maximize";
  /** The contest's limits for one case. */
  limits: { seconds: number; megabytes: number };
  /** The folder's `rules.ts`, as in `import * as rules from "./rules.ts"`. */
  rules: Rules<Case, State, Move>;
  /** Numbers that describe a case, such as its size, for grouping and filtering results. */
  features?(puzzle: Case): Record<string, number>;
  /** A score that no answer can beat. It is shown beside the score. */
  bound?(puzzle: Case): number;
  /**
   * The text of the case with this seed. `family` is one of `families`, if there are any. A seed may have 64 bits:
   * `seed` holds the low 53, and `wholeSeed` all.
   */
  generate?(seed: number, family: string, wholeSeed: bigint): string;
  /** The kinds of case that `generate` makes. The first is the default. */
  families?: readonly string[];
  /** Each solver's entry file, relative to the folder. The first is the default. */
  solvers?: Record<string, string>;
  /** The file name that the contest wants, without its ending. Default: the folder's name in PascalCase. */
  submission?: string;
  /** How long the code here may take to make, read or score one case. Default: 10. */
  toolSeconds?: number;
}
