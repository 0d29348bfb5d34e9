import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { Budget } from "podium/kit/budget.ts";
import { Random } from "podium/kit/random.ts";
import type { Case } from "podium/problems/colored-cubes/rules.ts";
import { Move } from "podium/problems/colored-cubes/solvers/plan.ts";
import { PLAIN } from "podium/problems/colored-cubes/solvers/reroute/router.ts";
import { Workbench } from "podium/problems/colored-cubes/solvers/reroute/workbench.ts";
import { caseOf, judged, puzzleOf } from "../../_puzzles.ts";

/** A bench on which cube 0 is lifted, and a plan in which the others each take one step home, in turn. */
function withFirstLifted(testCase: Case) {
  const puzzle = puzzleOf(testCase);
  const bench = new Workbench(puzzle, Budget.ofWork(1), new Random(1));
  const steps = puzzle.starts.map((start, cube) => new Move(cube, start, puzzle.targets[cube]));
  bench.lift(0);
  return { bench, plan: steps.filter(({ cube, from, to }) => cube > 0 && from !== to) };
}

describe("putting a cube back", () => {
  it("reorders the other moves when that saves a detour", () => {
    // Cube 0 runs along the top row. It must wait for cube 2 to leave the row before cube 1 may enter it.
    const testCase = caseOf(4, [0, 6, 1], [3, 2, 5]);
    const { bench, plan } = withFirstLifted(testCase);
    assertEquals(judged(testCase, bench.putBack(0, plan, { ...PLAIN, allowance: 0 })!.plan), 5);
  });

  it("evicts a cube if that is cheaper than a detour, and leaves a plan to which it can return", () => {
    const testCase = caseOf(3, [0, 1], [2, 1]);
    for (const [price, detours, evicted] of [[3, 0, [1]], [5, 1, []]] as const) {
      const { bench, plan } = withFirstLifted(testCase);
      let routing = bench.putBack(0, plan, { ...PLAIN, mostEvicted: 1, prices: [price, price] })!;
      assertEquals([routing.detours, routing.evicted], [detours, [...evicted]]);
      for (const cube of evicted) routing = bench.putBack(cube, routing.plan, PLAIN)!;
      assertEquals(judged(testCase, routing.plan), 4);
    }
  });

  it("names the obstacle when the allowance is too small, and goes round it when it is not", () => {
    const testCase = caseOf(3, [0, 8, 1], [2, 8, 1]);
    const { bench, plan } = withFirstLifted(testCase);
    assertEquals(bench.putBack(0, plan, { ...PLAIN, allowance: 0 }), undefined);
    assertEquals([bench.blocker(), bench.lifted[0]], [2, 1]);
    assertEquals(judged(testCase, bench.putBack(0, plan, PLAIN)!.plan), 4);
  });
});
