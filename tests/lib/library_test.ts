import { assertEquals, assertMatch } from "@std/assert";
import { join } from "@std/path";
import { describe, it } from "@std/testing/bdd";
import { PODIUM_ROOT } from "../../tools/base/places.ts";
import { CHECKS, report } from "./checks/main.ts";

describe("the library", () => {
  for (const [file, check] of CHECKS) {
    it(`agrees with a naive version in ${file}`, () => assertMatch(report(file, check), / [1-9]\d+$/));
  }

  it("has a check for every public file of algorithms/", () => {
    const files = Array.from(
      Deno.readDirSync(join(PODIUM_ROOT, "lib", "algorithms")),
      ({ name }) => `algorithms/${name}`,
    );
    assertEquals(files.filter((file) => !file.includes("/_") && !CHECKS.some(([checked]) => checked === file)), []);
  });
});
