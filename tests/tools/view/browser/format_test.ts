import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { percent } from "../../../../tools/view/browser/format.ts";

describe("a percentage in a page", () => {
  it("reads 100.00% only if it is whole, as in the terminal", () => {
    assertEquals([1, 0.99999, 0.5, null].map(percent), ["100.00%", "99.99%", "50.00%", "–"]);
  });
});
