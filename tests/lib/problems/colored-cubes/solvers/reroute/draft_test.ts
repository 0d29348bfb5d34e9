import { assert, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import * as fc from "fast-check";
import { Budget } from "podium/kit/budget.ts";
import { Random } from "podium/kit/random.ts";
import * as rules from "podium/problems/colored-cubes/rules.ts";
import { construct } from "podium/problems/colored-cubes/solvers/construction.ts";
import { Draft } from "podium/problems/colored-cubes/solvers/reroute/draft.ts";
import { Workbench } from "podium/problems/colored-cubes/solvers/reroute/workbench.ts";
import { replay } from "podium/rules/replay.ts";
import { anyCase, puzzleOf } from "../../_puzzles.ts";

const apart = (a: rules.Cell, b: rules.Cell) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

/** Each cube's steps away from its target, as the rules see them. */
function detoursByRules(which: rules.Case, answer: string) {
  const counts = which.starts.map(() => 0);
  replay(rules, which, answer, ({ cubes, targets }, { from, to }) => {
    const cube = cubes.indexOf(to);
    if (apart(to, targets[cube]) > apart(from, targets[cube])) counts[cube]++;
  });
  return counts;
}

describe("a draft", () => {
  it("stays valid, keeps to its tolerance and counts detours as the rules do, in both directions of time", () => {
    let checked = 0;
    const property = fc.property(anyCase(14), fc.nat(), (which, seed) => {
      const [budget, random] = [Budget.ofWork(1000), new Random(seed)];
      const plan = construct(puzzleOf(which));
      const room = (plan.length - puzzleOf(which).totalDistance()) / 2;
      const bench = new Workbench(puzzleOf(which), room, budget, random);
      const draft = new Draft(bench, plan, random);
      for (let round = 0; round < 20 && draft.detours.some((count) => count > 0); round++, checked++) {
        const [before, tolerance] = [draft.plan.length, random.below(3)];
        draft.reroute(tolerance);
        assert(draft.plan.length <= before + 2 * tolerance);
        if (random.below(4) === 0) draft.reverse();
        const seen = draft.backwards ? { n: which.n, starts: which.targets, targets: which.starts } : which;
        assertEquals([...draft.detours], detoursByRules(seen, draft.plan.answer()));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
    assert(checked > 1000, `only ${checked} rounds were checked`);
  });
});
