import { assert, assertEquals, assertMatch } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { execute, NO_LIMITS } from "../../../../tools/process/execute.ts";
import { needs } from "../../../support/needs.ts";
import { scratch } from "../../../support/podium.ts";
import { assertAgrees, build } from "./build.ts";

const QUICK = { flags: ["-O1"], collectAlways: false };

describe("the runtime", () => {
  it(...needs(["g++"], "starts over with doubles without printing anything twice", async () => {
    using folder = scratch({
      "main.ts": `import { createInterface } from "node:readline";
        let product = 1;
        for await (const line of createInterface({ input: process.stdin })) console.log(product *= Number(line), product % 7);`,
    });
    const many = "1\n".repeat(40000);
    await assertAgrees(
      folder.join("main.ts"),
      [`3\n${many}2\n`, `3\n${many}0.5\n`, `${many}94906267\n94906267\nx\n`],
      QUICK,
    );
  }));

  it(...needs(["g++"], "stops, and does not start over, once it has sent what it would not send again", async () => {
    using folder = scratch({
      "main.ts": `import { readFileSync } from "node:fs";
        console.log(performance.now());
        console.log(Number(readFileSync(0, "utf8")), "x".repeat(100));`,
    });
    using program = await build(folder.join("main.ts"), QUICK);
    const { code, stderr } = await program.run("0.5");
    assertEquals(code, 1);
    assertMatch(stderr, /^main\.ts:3: this number is not whole, and it is too late to start over/);
  }));

  it(
    ...needs(["g++"], "warns when a program that watches the clock starts over, and not if it says float", async () => {
      for (const [type, warning] of [["number", /^main\.ts:3: warning: .*starts over/], ["float", /^$/]] as const) {
        using folder = scratch({
          "main.ts": `import type { float } from "podium/host/numbers.ts";
          let turns = 0; while (turns < 100 && performance.now() >= 0) turns++;
          const score: ${type} = Math.floor(turns * 1e300); console.log(score);`,
        });
        using program = await build(folder.join("main.ts"));
        const { stdout, stderr } = await program.run();
        assertEquals(stdout, "1e+302\n");
        assertMatch(stderr, warning);
      }
    }),
  );

  it(...needs(["g++"], "stays within three times its live data and 32 MB, however much it allocates", async () => {
    // 200,000 rows of 256 bytes are alive at a time, and 3 million are made.
    using folder = scratch({
      "main.ts": `const rows = Array.from({ length: 200000 }, () => new Int32Array(60));
        let text = "";
        for (let i = 0; i < 3e6; i++) rows[i * 7919 % rows.length] = new Int32Array(60).fill(i), text = \`\${i}\`;
        console.log(rows[5][5], text);`,
    });
    using program = await build(folder.join("main.ts"), QUICK);
    const { stdout, megabytes } = await execute({ program: { argv: [program.binary] }, input: "", limits: NO_LIMITS });
    assertMatch(new TextDecoder().decode(stdout), /^\d+ 2999999\n$/);
    assert(megabytes! < 3 * 49 + 32, `${megabytes} MB`);
  }));

  it(...needs(["g++"], "is whole for a program that names none of its types", async () => {
    using folder = scratch({ "main.ts": 'process.stdout.write("a".replace("a", "b"));' });
    await assertAgrees(folder.join("main.ts"));
  }));

  it(...needs(["g++"], "answers an interactive judge before it waits for more", async () => {
    using folder = scratch({
      "main.js": `const lines = require("readline").createInterface({ input: process.stdin });
        lines.on("line", (line) => line === "0" ? lines.close() : console.log(2 * line));`,
    });
    using program = await build(folder.join("main.js"));
    const child = new Deno.Command(program.binary, { stdin: "piped", stdout: "piped" }).spawn();
    const [input, output] = [child.stdin.getWriter(), child.stdout.pipeThrough(new TextDecoderStream()).getReader()];
    for (const [question, answer] of [["4", "8\n"], ["0.25", "0.5\n"], ["0", undefined]]) {
      await input.write(new TextEncoder().encode(`${question}\n`));
      assertEquals((await output.read()).value, answer);
    }
    await Promise.all([input.close(), child.status]);
  }));
});
