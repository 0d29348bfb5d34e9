import { assert, assertEquals, assertMatch, assertNotEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { scratch } from "../../../../support/scratch.ts";
import { deno, run } from "../../../bundle/run.ts";
import { INPUT, randomProgram } from "./program.ts";

const SEEDS = Array.from({ length: 20 }, (_, seed) => seed);

/** What each seed's part prints under Deno. */
async function outputs(seeds: number[]) {
  using folder = scratch({ "main.ts": randomProgram(seeds) });
  const { code, stdout, stderr } = await run(deno(folder.join("main.ts")), INPUT);
  assertEquals({ code, stderr }, { code: 0, stderr: "" });
  return stdout.split(/^(?=seed \d+$)/m);
}

describe("a random program", () => {
  it("depends on its seeds alone", () => {
    assertEquals(randomProgram([1, 2]), randomProgram([1, 2]));
    assertNotEquals(randomProgram([1]).replace(/\d/g, ""), randomProgram([2]).replace(/\d/g, ""));
  });

  it("runs to its end, and each seed prints the same in any company", async () => {
    const parts = await outputs(SEEDS);
    assertEquals(parts.map((part) => part.split("\n")[0]), SEEDS.map((seed) => `seed ${seed}`));
    assert(parts.every((part) => part.split("\n").length > 8));
    assertEquals((await outputs(SEEDS.toReversed())).toReversed(), parts);
  });

  it("computes with missing values, runs accessors, and catches JavaScript's own errors", async () => {
    const printed = (await outputs(SEEDS)).join("");
    for (const sign of [/\bundefined\b/, /\bNaN\b/, /^get /m, /^step /m, /^result /m, /^caught (Type|Range)Error /m]) {
      assertMatch(printed, sign);
    }
  });

  it("has no comparison that TypeScript takes for type arguments", async () => {
    assertEquals((await outputs([927, 1749, 3474, 3668])).length, 4);
  });

  it("uses only the features that are allowed", () => {
    const bigintOrClass = /bigint|BigInt|\bclass /;
    assertMatch(randomProgram(SEEDS), bigintOrClass);
    assertEquals(randomProgram(SEEDS, ["fractions", "closures", "typed arrays"]).match(bigintOrClass), null);
  });
});
