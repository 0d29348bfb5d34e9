// The programs that take longest to build: random ones, and those that reach most of the prelude.
import { join } from "@std/path";
import { describe, it } from "@std/testing/bdd";
import { needs } from "../../../support/needs.ts";
import { scratch } from "../../../support/scratch.ts";
import { run } from "../../bundle/run.ts";
import { assertAgrees, assertPrints, build, builtTogether, FIXTURES, fixturesIn, sourcesOf, STRICT } from "./build.ts";
import { INPUT, randomProgram } from "./random_programs/program.ts";

describe("a program that tours the prelude, which makes no guesses,", () => {
  const fixtures = fixturesIn("library");
  const commandFor = builtTogether(sourcesOf(fixtures), { testing: { skipsGuesses: true }, flags: ["-O0"] });
  for (const { name, input, expected } of fixtures) {
    it(...needs(["g++"], `prints what Deno prints: ${name}`, async () => {
      const { stdout, stderr } = await expected();
      assertPrints(await run(await commandFor(name), input), stdout, stderr);
    }));
  }
});

describe("a compiled program, under the sanitiser and with a collection at every allocation,", () => {
  it(...needs(["g++"], "prints what Deno prints in the corners of the language", async () => {
    const entry = join(FIXTURES, "corners.ts");
    const binary = await build(entry, { testing: STRICT });
    for (const input of ["3 4\n", "2.5 1e300\n"]) await assertAgrees([binary], entry, input);
  }));

  for (const skipsPasses of [false, true]) {
    const passes = skipsPasses ? "off" : "on";
    it(...needs(["g++"], `prints what Deno prints when it is made at random, with the passes ${passes}`, async () => {
      using folder = scratch({ "main.ts": randomProgram([1, 2, 3, 4, 5, 6]) });
      const entry = folder.join("main.ts");
      await assertAgrees([await build(entry, { testing: { ...STRICT, skipsPasses } })], entry, INPUT);
    }));
  }
});
