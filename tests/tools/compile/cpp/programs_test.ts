import { assert, assertEquals, assertMatch } from "@std/assert";
import { join } from "@std/path";
import { describe, it } from "@std/testing/bdd";
import { needs } from "../../../support/needs.ts";
import { scratch } from "../../../support/podium.ts";
import { assertAgrees, build, FIXTURES } from "./build.ts";
import { INPUT, randomProgram } from "./random_programs/program.ts";

const PROGRAMS = join(FIXTURES, "programs");

/** The probes on which the engines may differ, and how: zero loses its sign, and an `int` that overflows is trapped. */
const DIFFERING: Record<number, string> = { 19: "0 Infinity\n", 76: "132 " };
/** The probes that compute with undefined or null, leave a gap in an array, change what is frozen, or race a promise. */
const STOPPING = [52, 58, 59, 63, 75, 114, 120, 121, 122];

describe("a compiled program, under the sanitiser and with a collection at every allocation,", () => {
  for (const { name } of [...Deno.readDirSync(PROGRAMS)].filter(({ name }) => name.endsWith(".ts"))) {
    it(...needs(["g++"], `prints what Node prints, in under 64 KB: ${name}`, async () => {
      const text = (ending: string) => Deno.readTextFileSync(join(PROGRAMS, name.replace(/ts$/, ending)));
      using program = await build(join(PROGRAMS, name));
      assertEquals(await program.run(text("in")), { code: 0, stdout: text("out"), stderr: "" });
      assert(program.code.length < 64000, `${program.code.length} bytes`);
    }));
  }

  it(...needs(["g++"], "prints what Deno prints when it is made at random", async () => {
    using folder = scratch({ "main.ts": randomProgram([1, 2, 3, 4, 5, 6]) });
    await assertAgrees(folder.join("main.ts"), [INPUT]);
  }));

  it(...needs(["g++"], "prints what Deno prints in the corners of the language", async () => {
    await assertAgrees(join(FIXTURES, "corners.ts"), ["3 4\n", "2.5 1e300\n"]);
  }));
});

describe("each probe of JavaScript's semantics", () => {
  it(...needs(["g++"], "prints what Deno prints, or stops with its file and line", async () => {
    using program = await build(join(FIXTURES, "traps.ts"), { collectAlways: false });
    const expected = Deno.readTextFileSync(join(FIXTURES, "traps.out")).split("\n").slice(0, -1);
    for (const [number, line] of expected.entries()) {
      const { code, stdout, stderr } = await program.run(`${number} 1`);
      if (STOPPING.includes(number)) assertMatch(`${code} ${stdout}${stderr}`, /^1 traps\.ts:\d+: /);
      else if (`${code} ${stdout}${stderr}` !== DIFFERING[number]) {
        assertEquals(stdout + stderr, `${line}\n`, `probe ${number}`);
      }
    }
  }));
});
