import { assertEquals, assertMatch } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { runnersFor } from "../../../tools/bundle/runners.ts";
import { TARGETS } from "../../../tools/bundle/targets.ts";
import { needs } from "../../support/needs.ts";
import { scratch } from "../../support/scratch.ts";

describe("compiling a bundle", () => {
  it(...needs(["g++"], "warns if it takes longer than the judge allows", async () => {
    using folder = scratch();
    const warningAt = async (seconds: number) => {
      const target = { ...TARGETS.topcoder, compiler: { flags: [], seconds } };
      return (await runnersFor(target, "int main() {}", folder.path))[0].warning;
    };
    assertMatch((await warningAt(0.001))!, /^warning: it took .* s to compile, and the judge may allow only 0.001 s$/);
    assertEquals(await warningAt(600), undefined);
  }));
});
