/**
 * Runs both solvers and the bound on every input with n ≤ 3, and compares them with the optimum. It takes about a
 * minute, so the suite runs only a sample.
 *
 *     deno run -A tests/lib/problems/colored-cubes/exhaustive.ts [WORK]
 */
import { assert } from "@std/assert";
import { Budget } from "podium/kit/budget.ts";
import { Random } from "podium/kit/random.ts";
import { caseText } from "podium/problems/colored-cubes/generate.ts";
import { lowerBound } from "podium/problems/colored-cubes/solvers/bound.ts";
import * as hillClimb from "podium/problems/colored-cubes/solvers/hill_climb.ts";
import * as reroute from "podium/problems/colored-cubes/solvers/reroute.ts";
import { optimaFrom, placements } from "./_optimum.ts";
import { caseOf, judged, puzzleOf } from "./_puzzles.ts";

const work = Number(Deno.args[0] ?? 2);
const rows = [];
for (let n = 1; n <= 3; n++) {
  for (let m = 1; m <= n; m++) {
    const row = { n, m, "inputs": 0, "reroute optimal": 0, "hill-climb optimal": 0, "bound exact": 0 };
    const all = placements(n, m);
    for (const starts of all) {
      const optimumTo = optimaFrom(n, starts);
      for (const targets of all) {
        const testCase = caseOf(n, starts, targets);
        const puzzle = puzzleOf(testCase);
        const [optimum, bound] = [optimumTo(targets), lowerBound(puzzle)];
        assert(bound <= optimum, `the bound ${bound} is above the optimum ${optimum} of\n${caseText(testCase)}`);
        row.inputs++;
        if (bound === optimum) row["bound exact"]++;
        if (judged(testCase, reroute.solve(puzzle, Budget.ofWork(work), new Random(1))) === optimum) {
          row["reroute optimal"]++;
        }
        if (judged(testCase, hillClimb.solve(puzzle, new Random(1))) === optimum) row["hill-climb optimal"]++;
      }
    }
    rows.push(row);
  }
}
console.log("Every answer is valid, and the bound is never above the optimum.");
console.table(rows);
