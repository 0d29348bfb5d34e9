import { assert, assertEquals, assertThrows } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { UsageError } from "../../../tools/base/errors.ts";
import { gainOn } from "../../../tools/tune/search.ts";
import { declaredIn, readParams, searchSpace } from "../../../tools/tune/space.ts";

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
