import { assert, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import * as fc from "fast-check";
import { Budget } from "podium/kit/budget.ts";
import { Random } from "podium/kit/random.ts";
import * as rules from "podium/problems/colored-cubes/rules.ts";
import { construct } from "podium/problems/colored-cubes/solvers/construction.ts";
import { answerOf } from "podium/problems/colored-cubes/solvers/plan.ts";
import { Draft } from "podium/problems/colored-cubes/solvers/reroute/draft.ts";
import { Workbench } from "podium/problems/colored-cubes/solvers/reroute/workbench.ts";
import { replay } from "podium/rules/replay.ts";
import { anyCase, puzzleOf } from "../../_puzzles.ts";

const apart = (a: rules.Cell, b: rules.Cell) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

/** Each cube's steps away from its target, as the rules see them. */
function detoursByRules(testCase: rules.Case, answer: string) {
  const counts = testCase.starts.map(() => 0);
  replay(rules, testCase, answer, ({ cubes, targets }, { from, to }) => {
    const cube = cubes.indexOf(to);
    if (apart(to, targets[cube]) > apart(from, targets[cube])) counts[cube]++;
  });
  return counts;
}

describe("a draft", () => {
  it("stays valid, keeps to its tolerance and counts detours as the rules do, in both directions of time", () => {
    let checked = 0;
    const property = fc.property(anyCase(14), fc.nat(), (testCase, seed) => {
      const [budget, random] = [Budget.ofWork(1000), new Random(seed)];
      const plan = construct(puzzleOf(testCase));
      const bench = new Workbench(puzzleOf(testCase), budget, random);
      const draft = new Draft(bench, plan, random);
      for (let round = 0; round < 20 && draft.detours.some((count) => count > 0); round++, checked++) {
        const [before, tolerance] = [draft.plan.length, random.below(3)];
        draft.reroute(tolerance);
        assert(draft.plan.length <= before + 2 * tolerance);
        if (random.below(4) === 0) draft.reverse();
        const seen = draft.backwards ? { n: testCase.n, starts: testCase.targets, targets: testCase.starts } : testCase;
        assertEquals(draft.detours, detoursByRules(seen, answerOf(draft.plan)));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
    assert(checked > 1000, `only ${checked} rounds were checked`);
  });
});
