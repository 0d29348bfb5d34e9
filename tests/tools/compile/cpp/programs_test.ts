import { assert, assertEquals, assertMatch } from "@std/assert";
import { join } from "@std/path";
import { describe, it } from "@std/testing/bdd";
import { translate } from "../../../../tools/compile/cpp/translate.ts";
import { needs } from "../../../support/needs.ts";
import { scratch } from "../../../support/podium.ts";
import { run } from "../../bundle/run.ts";
import {
  assertAgrees,
  assertPrints,
  build,
  builtTogether,
  FIXTURES,
  fixturesIn,
  type Options,
  sourcesOf,
  underDeno,
} from "./build.ts";
import { INPUT, randomProgram } from "./random_programs/program.ts";

/** The probes on which the engines may differ, and how: zero loses its sign, and an `int` that overflows is trapped. */
const DIFFERING: Record<number, string> = { 19: "0 Infinity\n", 76: "132 " };

const STRICT = { collectsAlways: true, verifies: true };

function itPrints(folder: string, options: Options) {
  const fixtures = fixturesIn(folder);
  const commandFor = builtTogether(sourcesOf(fixtures), options);
  for (const { name, input, expected } of fixtures) {
    it(...needs(["g++"], `prints what JavaScript prints: ${name}`, async () => {
      const { stdout, stderr } = await expected();
      assertPrints(await run(await commandFor(name), input), stdout, stderr);
    }));
  }
}

describe("a program that tours the prelude, which makes no guesses,", () => {
  itPrints("library", { testing: { skipsGuesses: true }, flags: ["-O0"] });
});

describe("a compiled program, under the sanitiser and with a collection at every allocation,", () => {
  itPrints("programs", { testing: STRICT });

  for (const skipsPasses of [false, true]) {
    const passes = skipsPasses ? "off" : "on";
    it(...needs(["g++"], `prints what Deno prints when it is made at random, with the passes ${passes}`, async () => {
      using folder = scratch({ "main.ts": randomProgram([1, 2, 3, 4, 5, 6]) });
      const entry = folder.join("main.ts");
      await assertAgrees([await build(entry, { testing: { ...STRICT, skipsPasses } })], entry, INPUT);
    }));
  }

  it(...needs(["g++"], "prints what Deno prints in the corners of the language", async () => {
    const entry = join(FIXTURES, "corners.ts");
    const binary = await build(entry, { testing: STRICT });
    for (const input of ["3 4\n", "2.5 1e300\n"]) await assertAgrees([binary], entry, input);
  }));
});

describe("a contest solution", () => {
  it("is under 64 KB of C++", async () => {
    for (const { name, path } of fixturesIn("programs")) {
      const { length } = (await translate(path, { checked: false })).code;
      assert(length < 64000, `${name} is ${length} bytes`);
    }
  });
});

describe("each probe of JavaScript's semantics", () => {
  it(...needs(["g++"], "prints what Deno prints, or throws Deno's error with its file and line", async () => {
    const entry = join(FIXTURES, "traps.ts");
    const binary = await build(entry);
    const expected = Deno.readTextFileSync(join(FIXTURES, "traps.out")).split("\n").slice(0, -1);
    for (const [number, line] of expected.entries()) {
      const { code, stdout, stderr } = await run([binary], `${number} 1`);
      if (line === "(throws)") {
        const [, at] = /TypeError: [^]*?traps\.ts:(\d+)/.exec((await underDeno(entry, `${number} 1`)).stderr)!;
        assertMatch(`${code} ${stdout}${stderr}`, new RegExp(`^1 traps\\.ts:${at}: TypeError: `));
      } else if (`${code} ${stdout}${stderr}` !== DIFFERING[number]) {
        assertEquals([number, code, stdout + stderr], [number, 0, `${line}\n`]);
      }
    }
  }));
});
