import { assertEquals, assertMatch } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { needs } from "../../../support/needs.ts";
import { podium } from "../../../support/podium.ts";
import { scratch } from "../../../support/scratch.ts";

describe("the C++", () => {
  it("is refused past the judge's limit", async () => {
    using folder = scratch({ "a.ts": `console.log("${"x".repeat(70000)}");` });
    const bundle = (target: string) =>
      podium(["bundle", "a.ts", "--target", target, "-o", "a.cpp", "--no-check"], { cwd: folder.path });
    assertMatch((await bundle("codeforces")).stderr, /the limit on codeforces is 64 KB/);
    assertEquals((await bundle("atcoder")).code, 0);
  });

  it(...needs(["g++"], "is written even when its checked build warns", async () => {
    using folder = scratch({
      "a.ts": `import type { int } from "podium/host/numbers.ts"; import { readFileSync } from "node:fs";
        const half: int = Number(readFileSync(0, "utf8")) / 2;
        console.log(half >= 0);`,
      "1.in": "7\n",
    });
    const { code, stderr } = await podium(["bundle", "a.ts", "--cases", "1.in", "-o", "a.cpp"], { cwd: folder.path });
    assertEquals(code, 0, stderr);
    assertMatch(stderr, /^wrote a\.cpp[^]*\nwarning: a\.ts:2: 3\.5 does not fit in an int/);
  }));
});
