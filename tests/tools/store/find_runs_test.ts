import { assertEquals, assertThrows } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { UsageError } from "../../../tools/base/errors.ts";
import { findCase } from "../../../tools/store/find_runs.ts";

describe("a case of a stored run", () => {
  const cases = Array.from({ length: 30 }, (_, seed) => ({ name: String(seed).padStart(4, "0"), seed }));

  it("is found by its name or its seed", () => {
    assertEquals([findCase(cases, "0027").seed, findCase(cases, "27").name], [27, "0027"]);
  });

  it("that is unknown gets the names of a short run, and the range of a long one", () => {
    assertThrows(() => findCase(cases.slice(0, 2), "big"), UsageError, "expected 0000, 0001");
    assertThrows(() => findCase(cases, "0030"), UsageError, "this run has 0000 to 0029");
  });
});
