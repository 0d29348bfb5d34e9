import type { Problem } from "../../problem.ts";
import { families, generate } from "./generate.ts";
import * as rules from "./rules.ts";
import { lowerBound } from "./solvers/bound.ts";
import { cellAt, Puzzle } from "./solvers/puzzle.ts";

function packed(cells: rules.Cell[]): number[] {
  return cells.map(({ x, y }) => cellAt(x, y));
}

export default {
  goal: "minimize",
  limits: { seconds: 1, megabytes: 256 },
  rules,
  features: ({ n, starts }) => ({ n, m: starts.length }),
  bound: ({ n, starts, targets }) => lowerBound(new Puzzle(n, packed(starts), packed(targets))),
  generate,
  families,
  solvers: { "reroute": "solvers/reroute.ts", "hill-climb": "solvers/hill_climb.ts" },
} satisfies Problem<rules.Case, rules.State, rules.Move>;
