import { assert, assertEquals, assertMatch } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { execute, NO_LIMITS } from "../../../../tools/process/execute.ts";
import { needs } from "../../../support/needs.ts";
import { scratch } from "../../../support/scratch.ts";
import { run } from "../../bundle/run.ts";
import { assertAgrees, assertPrints, builtTogether, compiled, translated, withMemory } from "./build.ts";
import { converse } from "./converse.ts";

const SOURCES = {
  "product.ts": `import { createInterface } from "node:readline";
    let product = 1;
    for await (const line of createInterface({ input: process.stdin })) console.log(product *= Number(line), product % 7);`,

  "clock.ts": `import { readFileSync } from "node:fs";
    const start = performance.now();
    console.log(start);
    console.log([10, 20][Number(readFileSync(0, "utf8"))] + 1, start);`,

  "score.ts": `import type { float } from "podium/host/numbers.ts";
    let turns = 0; while (turns < 100 && performance.now() >= 0) turns++;
    const score: number = Math.floor(turns * 1e300), annotated: float = Math.floor(turns * 1e300);
    console.log(score, annotated);`,

  "log.ts": `import { readFileSync } from "node:fs";
    console.error("first");
    process.stderr.write("second, ");
    const item = [10, 20][Number(readFileSync(0, "utf8"))] + 1;
    console.error(item);
    console.error("third");`,

  "double.js": `const lines = require("readline").createInterface({ input: process.stdin });
    lines.on("line", (line) => line === "0" ? lines.close() : console.log(2 * line, [10, 20][line] + 1));`,

  "kit.ts": `import { Reader } from "podium/kit/reader.ts"; import { Writer } from "podium/kit/writer.ts";
    const output = new Writer();
    output.line(new Reader().int());
    output.flush();`,

  "deep.ts": `import { readFileSync } from "node:fs";
    const chain = (k: number): number => k ? chain(k - 1) + [k, k].join("").length : 0;
    console.log(chain(Number(readFileSync(0, "utf8"))));`,

  // 200,000 rows of 256 bytes are alive at a time, and 3 million are made.
  "rows.ts": `const rows = Array.from({ length: 200000 }, () => new Int32Array(60));
    let text = "";
    for (let i = 0; i < 3e6; i++) rows[i * 7919 % rows.length] = new Int32Array(60).fill(i), text = \`\${i}\`;
    console.log(rows[5][5], text);`,
};

const commandFor = builtTogether(SOURCES, { flags: ["-Og"] });

/** Runs one of the programs, and says whether it started over. */
async function watched(name: keyof typeof SOURCES, input = "") {
  using folder = scratch({ guesses: "" });
  const result = await run(await commandFor(name), input, { PODIUM_GUESSES: folder.join("guesses") });
  return { ...result, failedGuess: folder.read("guesses") };
}

describe("a program whose guess fails", () => {
  it(...needs(["g++"], "starts over without printing anything twice", async () => {
    using folder = scratch(SOURCES);
    const many = "1\n".repeat(40000);
    for (const input of [`3\n${many}2\n`, `3\n${many}0.5\n`, `${many}94906267\n94906267\nx\n`]) {
      await assertAgrees(await commandFor("product.ts"), folder.join("product.ts"), input);
    }
  }));

  it(...needs(["g++"], "sees the same time again, once it has printed it", async () => {
    const { code, stdout, stderr, failedGuess } = await watched("clock.ts", "0.5");
    assertEquals([code, stderr, failedGuess], [0, "", "clock.ts:4: \n"]);
    assertMatch(stdout, /^(\S+)\nNaN \1\n$/);
  }));

  it(...needs(["g++"], "keeps the lines of stderr whole", async () => {
    const result = await watched("log.ts", "2");
    assertPrints(result, "", "first\nsecond, NaN\nthird\n");
    assertEquals(result.failedGuess, "log.ts:4: \n");
  }));

  it(...needs(["g++"], "answers an interactive judge before it waits for more", async () => {
    const said = await converse(await commandFor("double.js"), ["1", "0.25", "4", "0"]);
    assertEquals(said, ["2 21", "0.5 NaN", "8 NaN", undefined]);
  }));
});

describe("a program does not start over", () => {
  it(...needs(["g++"], "for a huge number that it only prints", async () => {
    assertEquals(await watched("score.ts"), { code: 0, stdout: "1e+302 1e+302\n", stderr: "", failedGuess: "" });
  }));

  it(...needs(["g++"], "for the kit's integer input and output", async () => {
    for (const stdout of ["0\n", "-7\n", "9007199254740991\n"]) {
      assertEquals(await watched("kit.ts", stdout), { code: 0, stdout, stderr: "", failedGuess: "" });
    }
  }));
});

describe("the runtime", () => {
  it(...needs(["g++"], "stays within three times its live data and 32 MB, however much it allocates", async () => {
    const program = { argv: await commandFor("rows.ts") };
    const { stdout, megabytes } = await execute({ program, input: "", limits: NO_LIMITS });
    assertMatch(new TextDecoder().decode(stdout), /^\d+ 2999999\n$/);
    assert(megabytes! < 3 * 49 + 32, `${megabytes} MB`);
  }));

  it(...needs(["g++"], "recurses a million deep in 256 MB of address space", async () => {
    assertPrints(await run(withMemory(256, await commandFor("deep.ts")), "1000000"), "11777792\n");
  }));

  it(...needs(["g++"], "is whole for a program that names none of its types", async () => {
    const { code } = await translated('process.stdout.write("a".replace("a", "b"));');
    assertPrints(await run([await compiled(code)]), "b");
  }));
});

describe("an error that nothing catches", () => {
  const source = `import { readFileSync } from "node:fs"; import { Segtree } from "podium/algorithms/segtree.ts";
    const n = Number(readFileSync(0, "utf8")), grid = [[1], [2]];
    console.log("before");
    if (n === 1) throw new Error(\`no answer for \${n}\`);
    if (n === 2) console.log(grid[n][0]);
    if (n === 3) console.log("ab".repeat(-n));
    const tree = new Segtree((a: number, b: number) => a + b, 0, [1, 2, 3]);
    if (n === 4) console.log(tree.prod(2, n));
    CATCH`;
  const errors = [
    /^main\.ts:4: Error: no answer for 1\n$/,
    /^main\.ts:5: TypeError: Cannot read properties of undefined/,
    /^main\.ts:6: RangeError: Invalid count value/,
    /^main\.ts:8: RangeError: .*\b4\b/,
  ];
  const endings = { "has no": "", "has another": 'try { BigInt(n / 2); } catch { console.log("odd"); }' };
  for (const [has, ending] of Object.entries(endings)) {
    it(...needs(["g++"], `names the user's line, not the library's, in a program that ${has} catch`, async () => {
      const binary = await compiled((await translated(source.replace("CATCH", ending))).code, { flags: ["-O0"] });
      for (const [i, error] of errors.entries()) {
        const { code, stdout, stderr } = await run([binary], `${i + 1}`);
        assertEquals([code, stdout], [1, "before\n"]);
        assertMatch(stderr, error);
      }
    }));
  }
});
