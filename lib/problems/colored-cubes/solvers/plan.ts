import type { int } from "../../../host/numbers.ts";
import { columnOf, rowOf } from "./puzzle.ts";

export class Move {
  constructor(readonly cube: int, readonly from: int, readonly to: int) {}
}

export type Plan = readonly Move[];

/** The moves that undo a plan, its last move first. */
export function undoing(plan: Plan): Move[] {
  return plan.map(({ cube, from, to }) => new Move(cube, to, from)).reverse();
}

/** The plan with fewer moves; the first on a tie. */
export function shorter(first: Plan, second: Plan): Plan {
  return second.length < first.length ? second : first;
}

/** The answer in the contest's format. */
export function answerOf(plan: Plan): string {
  const lines = plan.map(({ from, to }) => `\n${rowOf(from)} ${columnOf(from)} ${rowOf(to)} ${columnOf(to)}`);
  return plan.length + lines.join("");
}
