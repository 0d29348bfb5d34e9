import { assertEquals, assertMatch } from "@std/assert";
import { join } from "@std/path";
import { describe, it } from "@std/testing/bdd";
import { PODIUM_ROOT } from "../../tools/base/places.ts";
import { toJavaScript } from "../../tools/compile/js/javascript.ts";
import { needs, pathOf } from "../support/needs.ts";
import { scratch } from "../support/scratch.ts";
import { assertSameReport, CHECKS, LISTS, programOf, reportOf } from "./checks/reports.ts";

describe("the library", () => {
  for (const check of CHECKS) {
    it(`agrees with a naive version in ${check[0]}`, () => assertMatch(reportOf(check), / [1-9]\d+$/));
  }

  it(...needs(["node-15.8.0"], "passes the same checks as a bundle on Node 15.8.0", async () => {
    using folder = scratch({ "main.ts": programOf(Object.keys(LISTS)) });
    const { code } = await toJavaScript(folder.join("main.ts"), { platform: "codeforces" });
    Deno.writeTextFileSync(folder.join("main.js"), code);
    await assertSameReport([pathOf("node-15.8.0")!, folder.join("main.js")], "all", CHECKS);
  }));

  it("adds to a bundle only what is used", async () => {
    using folder = scratch({
      "main.ts": `import { gcd } from "podium/algorithms/math.ts";
        import { modint998244353 } from "podium/algorithms/modint.ts";
        console.log(gcd(4, 6), modint998244353.mul(2, 3));`,
    });
    const { code } = await toJavaScript(folder.join("main.ts"), { platform: "node" });
    const names = ["gcd", "998244353", "floorSum", "crt", "1000000007", "checkRange"];
    assertEquals(names.filter((name) => code.includes(name)), ["gcd", "998244353"]);
  });

  it("has a check for every public file of algorithms/", () => {
    const files = Array.from(
      Deno.readDirSync(join(PODIUM_ROOT, "lib", "algorithms")),
      ({ name }) => `algorithms/${name}`,
    );
    assertEquals(files.filter((file) => !file.includes("/_") && !CHECKS.some(([checked]) => checked === file)), []);
  });
});
