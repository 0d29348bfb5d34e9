import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { Budget } from "podium/kit/budget.ts";
import { Random } from "podium/kit/random.ts";
import type { Case } from "podium/problems/colored-cubes/rules.ts";
import { packMove } from "podium/problems/colored-cubes/solvers/plan.ts";
import { NO_ROUTE } from "podium/problems/colored-cubes/solvers/reroute/router.ts";
import { Workbench } from "podium/problems/colored-cubes/solvers/reroute/workbench.ts";
import { caseOf, judged, puzzleOf } from "../../_puzzles.ts";

/** A bench on which cube 0 is lifted, and a plan in which the others each take one step home, in turn. */
function withFirstLifted(testCase: Case) {
  const puzzle = puzzleOf(testCase);
  const bench = new Workbench(puzzle, 5, Budget.ofWork(1), new Random(1));
  const plan = bench.newPlan();
  for (let cube = 1; cube < puzzle.cubes; cube++) {
    if (puzzle.starts[cube] !== puzzle.targets[cube]) {
      plan.add(packMove(cube, puzzle.starts[cube], puzzle.targets[cube]));
    }
  }
  bench.lifted[0] = 1;
  return { bench, plan };
}

describe("putting a cube back", () => {
  it("reorders the other moves when that saves a detour", () => {
    // Cube 0 runs along the top row. It must wait for cube 2 to leave the row before cube 1 may enter it.
    const testCase = caseOf(4, [0, 6, 1], [3, 2, 5]);
    const { bench, plan } = withFirstLifted(testCase);
    assertEquals(bench.putBack(0, 0, plan, plan), 0);
    assertEquals(judged(testCase, plan), 5);
  });

  it("evicts a cube if that is cheaper than a detour, and leaves a plan to which it can return", () => {
    const testCase = caseOf(3, [0, 1], [2, 1]);
    for (const [price, detours, evicted] of [[3, 0, [1]], [5, 1, []]] as const) {
      const { bench, plan } = withFirstLifted(testCase);
      bench.router.prices.fill(price);
      assertEquals([bench.putBack(0, 1, plan, plan, 1, 4), bench.router.evicted()], [detours, [...evicted]]);
      for (const cube of evicted) {
        bench.lifted[cube] = 1;
        assertEquals(bench.putBack(cube, 1, plan, plan), 1);
      }
      assertEquals(judged(testCase, plan), 4);
    }
  });

  it("names the obstacle when the allowance is too small, and goes round it when it is not", () => {
    const testCase = caseOf(3, [0, 8, 1], [2, 8, 1]);
    const { bench, plan } = withFirstLifted(testCase);
    assertEquals(bench.putBack(0, 0, plan, plan), NO_ROUTE);
    assertEquals([bench.router.obstacle(), bench.lifted[0], plan.length], [2, 1, 0]);
    assertEquals(bench.putBack(0, 5, plan, plan), 1);
    assertEquals(judged(testCase, plan), 4);
  });
});
