import { assert, assertEquals, assertThrows } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { UsageError } from "../../../tools/base/errors.ts";
import { gainOn } from "../../../tools/tune/search.ts";
import { atEdges, declaredIn, readParams, searchSpace } from "../../../tools/tune/space.ts";

function space(params: string[], stderr = "") {
  const { ranges, fixed } = readParams(params);
  return searchSpace(declaredIn(stderr), ranges, Object.keys(fixed)).map((one) => Object.values(one));
}

describe("the search space", () => {
  it("takes kind, scale and default from how a range is written", () => {
    assertEquals(space(["a=-5..5", "b=0..1", "c=2:1e-3..10", "d=1..500:float:linear"]), [
      ["a", -5, 5, true, false, undefined],
      ["b", 0, 1, false, false, undefined],
      ["c", 0.001, 10, false, true, 2],
      ["d", 1, 500, false, false, undefined],
    ]);
  });

  it("lets --param narrow or fix a declared parameter", () => {
    const stderr = "[PARAM] heat float 20 1 90\n[PARAM] width int 5 1 9\n";
    assertEquals(space(["heat=10..30", "WIDTH=3"], stderr), [["heat", 10, 30, false, false, 20]]);
  });

  it("takes the scale that a solver declares, also for a range of --param that can have it", () => {
    const stderr = "[PARAM] a float 2 1 9 log\n[PARAM] b int 5 1 900 linear\n";
    const scales = (...params: string[]) => space(params, stderr).map((one) => one[4]);
    assertEquals([scales(), scales("a=2..3"), scales("a=0..3", "b=1..9:log")], [[true, false], [true, false], [
      false,
      true,
    ]]);
  });

  it("finds the best values that lie at an edge, on their own scale", () => {
    const { ranges } = readParams(["a=0..100.0", "b=1..1000.0", "c=1..1000.0", "d=1..2", "e=1..5", "unset=1..9"]);
    assertEquals(atEdges(searchSpace([], ranges, []), { a: 3, b: 10, c: 800, d: 1, e: 5 }), {
      a: "low",
      c: "high",
      e: "high",
    });
  });

  it("refuses a range that cannot be searched", () => {
    for (const bad of ["a=5..1", "a=0..9:log", "a=0.5..2:int", "a=x..y", "a", "time=1..2", "a b=1..2"]) {
      assertThrows(() => space([bad]), UsageError);
    }
  });
});

describe("a trial's gain on a case", () => {
  it("rises with the quality of the score, whatever the defaults scored, and is least for a failure", () => {
    for (const reference of [null, 0, 50, -50]) {
      const gains = [null, 1e15, 60, 1, 0, -3].map((score) => gainOn("minimize", score, reference));
      assert(gains.every((gain, i) => Number.isFinite(gain) && (i === 0 || gain >= gains[i - 1])), `${gains}`);
    }
  });
});
