import { assert, assertEquals, assertMatch } from "@std/assert";
import { join } from "@std/path";
import { describe, it } from "@std/testing/bdd";
import { cachedTranslation } from "../../../../tools/compile/cpp/cached.ts";
import { needs } from "../../../support/needs.ts";
import { run } from "../../bundle/run.ts";
import { assertPrints, build, builtTogether, FIXTURES, fixturesIn, sourcesOf, STRICT, underDeno } from "./build.ts";

/** The probes on which the engines may differ, and how: zero loses its sign, and an `int` holds no NaN and no overflow. */
const DIFFERING: Record<number, string> = { 19: "0 Infinity\n", 75: "0 0 undefined\n", 76: "0 -1294967296\n" };

describe("a compiled program, under the sanitiser and with a collection at every allocation,", () => {
  const fixtures = fixturesIn("programs");
  const commandFor = builtTogether(sourcesOf(fixtures), { testing: STRICT });
  for (const { name, input, expected } of fixtures) {
    it(...needs(["g++"], `prints what Node prints: ${name}`, async () => {
      assertPrints(await run(await commandFor(name), input), (await expected()).stdout);
    }));
  }
});

describe("a contest solution", () => {
  it("is under 64 KB of C++", async () => {
    for (const { name, path } of fixturesIn("programs")) {
      const { length } = (await cachedTranslation(path, { checked: false })).code;
      assert(length < 64000, `${name} is ${length} bytes`);
    }
  });
});

describe("each probe of JavaScript's semantics", () => {
  it(...needs(["g++"], "prints what Deno prints, or throws Deno's error with its file and line", async () => {
    const entry = join(FIXTURES, "traps.ts");
    const binary = await build(entry);
    const expected = Deno.readTextFileSync(join(FIXTURES, "traps.out")).split("\n").slice(0, -1);
    const wrong = [];
    for (const [number, line] of expected.entries()) {
      const { code, stdout, stderr } = await run([binary], `${number} 1`);
      if (line === "(throws)") {
        const [, at] = /TypeError: [^]*?traps\.ts:(\d+)/.exec((await underDeno(entry, `${number} 1`)).stderr)!;
        assertMatch(`${code} ${stdout}${stderr}`, new RegExp(`^1 traps\\.ts:${at}: TypeError: `));
      } else if (![`0 ${line}\n`, DIFFERING[number]].includes(`${code} ${stdout}${stderr}`)) {
        wrong.push({ number, line, code, stdout, stderr });
      }
    }
    assertEquals(wrong, []);
  }));
});
