import type { Problem } from "podium/problem.ts";
import { generate } from "./generate.ts";
import * as rules from "./rules.ts";

export default {
  goal: "minimize",
  limits: { seconds: 2, megabytes: 1024 },
  rules,
  features: (puzzle) => ({ N: puzzle.houses.length }),
  generate,
  solvers: { anneal: "solver.ts" },
} satisfies Problem<rules.Case, rules.State, rules.Move>;
