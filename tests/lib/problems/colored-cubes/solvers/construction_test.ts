import { assert } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import * as fc from "fast-check";
import { families } from "podium/problems/colored-cubes/generate.ts";
import type { Case } from "podium/problems/colored-cubes/rules.ts";
import { construct } from "podium/problems/colored-cubes/solvers/construction.ts";
import { anyCase, caseOf, generated, judged, puzzleOf } from "../_puzzles.ts";

/** What docs/colored-cubes.md proves. */
const PROVEN_MOVES = 9850;

function staysWithinProof(testCase: Case) {
  return judged(testCase, construct(puzzleOf(testCase))) <= PROVEN_MOVES;
}

describe("the Colored Cubes construction", () => {
  it("solves random boards of every size", () => {
    fc.assert(fc.property(anyCase(50), staysWithinProof), { seed: 1, numRuns: 100 });
  });

  it("solves every family", () => {
    for (const family of families) assert(staysWithinProof(generated(family)), family);
  });

  it("solves a row on the far edge, where each cube has the longest way to its own row and column", () => {
    const lastRow = Array.from({ length: 50 }, (_, i) => 2499 - i);
    assert(staysWithinProof(caseOf(50, lastRow, lastRow.toReversed())));
  });
});
