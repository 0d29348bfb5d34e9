import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { memoryCell } from "../../../tools/base/table.ts";

describe("a cell of memory", () => {
  it("is rounded up, and is empty where nothing was measured", () => {
    assertEquals([256, 256.1, 0, null].map(memoryCell), ["256 MB", "257 MB", null, null]);
  });
});
