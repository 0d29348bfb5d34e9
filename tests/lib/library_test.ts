import { assertEquals, assertMatch } from "@std/assert";
import { join } from "@std/path";
import { describe, it } from "@std/testing/bdd";
import { PODIUM_ROOT } from "../../tools/base/places.ts";
import { binaryOf } from "../../tools/compile/cpp/binary.ts";
import { findCompiler } from "../../tools/compile/cpp/compiler.ts";
import { translate } from "../../tools/compile/cpp/translate.ts";
import { toJavaScript } from "../../tools/compile/js/javascript.ts";
import { needs, pathOf } from "../support/needs.ts";
import { scratch } from "../support/podium.ts";
import { run } from "../tools/bundle/run.ts";
import { type Check, GRAPHS_AND_STRINGS, KIT, NUMBERS, report, STRUCTURES } from "./checks/main.ts";

const MAIN = join(PODIUM_ROOT, "tests", "lib", "checks", "main.ts");
const LISTS = { NUMBERS, STRUCTURES, GRAPHS_AND_STRINGS, KIT };
const CHECKS = Object.values(LISTS).flat();
const reports = new Map<string, string>();

function reportOf([file, check]: Check) {
  if (!reports.has(file)) reports.set(file, report(file, check));
  return reports.get(file)!;
}

async function assertSameReport(argv: string[], name: string, checks: Check[]) {
  const stdout = checks.map((check) => reportOf(check) + "\n").join("");
  assertEquals(await run(argv, name), { code: 0, stderr: "", stdout });
}

/** The source of a program that runs those lists. */
function programOf(lists: string[]) {
  return `import { main, ${lists} } from ${JSON.stringify(MAIN)};\nmain([${lists.map((list) => `...${list}`)}]);`;
}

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

  for (const [list, checks] of Object.entries(LISTS)) {
    it(...needs(["g++"], `passes the checks of ${list} in the native engine`, async () => {
      using folder = scratch({ "main.ts": programOf([list]) });
      const { code } = await translate(folder.join("main.ts"), { checked: false });
      const binary = await binaryOf(code, (await findCompiler())!, ["-std=gnu++17", "-O0"]);
      // One process each, since a check that makes a program start over would do so for all the rest.
      for (const check of checks) await assertSameReport([binary], check[0], [check]);
    }));
  }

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
