import { assert, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { growingSizes, shrinkingSizes } from "../../../tools/round/sizes.ts";

describe("the sizes of a stress test", () => {
  it("start at 1, and within a thousand tests leave out few up to the largest", () => {
    const sizes = growingSizes(() => 100).take(1000).toArray();
    assertEquals([sizes.slice(0, 4), Math.max(...sizes)], [[1, 1, 2, 2], 100]);
    assert(new Set(sizes).size >= 95);
  });

  it("close in on the smallest size that fails among many thousands", () => {
    let failed = 200_000;
    for (const size of shrinkingSizes(() => failed).take(300)) if (size >= 12_345) failed = size;
    assertEquals(failed, 12_345);
  });
});
