import { assert, assertEquals, assertMatch } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { needs } from "../../../support/needs.ts";
import { podium } from "../../../support/podium.ts";
import { scratch } from "../../../support/scratch.ts";

/** Nearly all its time is in a built-in, which line 12 calls. The types above it shift the lines of its JavaScript. */
const SORTER = `import { Random } from "podium/kit/random.ts";
import { Reader } from "podium/kit/reader.ts";

interface Unused {
  x: number;
}

const random = new Random(1);
const items = Float64Array.from({ length: 20000 }, () => random.fraction());

function median(): number {
  return items.slice().sort((a, b) => a - b)[10000];
}

let sum = 0;
for (let rounds = new Reader().int(); rounds > 0; rounds--) sum += median();
console.log(sum);
`;

async function assertFindsTheSort(engine: string) {
  using folder = scratch({ "a.ts": SORTER, "a.in": "100\n" });
  const args = ["profile", "a.ts", "a.in", "--engine", engine, "--json", "-o", "a.cpuprofile"];
  const { stdout, stderr, code } = await podium(args, { cwd: folder.path });
  assertEquals(code, 0, stderr);
  const { functions, lines, samples } = JSON.parse(stdout);
  assertEquals([functions[0].name, functions[0].place, lines[0].place], ["median", "a.ts:11", "a.ts:12"]);
  assert(lines[0].share > 3 * (lines[1]?.share ?? 0), stdout);
  assertEquals(JSON.parse(folder.read("a.cpuprofile")).samples.length, samples);
}

describe("profile", () => {
  it("charges a built-in's time to the line that calls it, in Deno", () => assertFindsTheSort("js"));

  it(...needs(["g++", "addr2line"], "does so in C++ too", () => assertFindsTheSort("native")));

  it("takes a problem's solver and its settings, and prints tables", async () => {
    const { stdout } = await podium(["profile", "slider", "cases/slider/0002.in", "--work", "20", "--rows", "2"]);
    assertMatch(
      stdout,
      /^\d+ samples in .* garbage collector [\d.]+%.*\n\n *self +total +function\n(.*\n){2}\n *time +line\n/,
    );
    assertMatch(stdout, /% +podium\/problems\/slider\/solvers\/\S+\.ts:\d+ /);
  });

  it("fails if the solver does, and never writes a profile over a source", async () => {
    using folder = scratch({ "a.js": "process.exit(3)", "a.in": "" });
    const run = (...more: string[]) => podium(["profile", "a.js", "a.in", ...more], { cwd: folder.path });
    const [failed, refused] = [await run(), await run("-o", "a.js")];
    assertEquals([failed.code, refused.code], [1, 2]);
    assertMatch(failed.stderr, /the solver failed: exit code 3/);
  });
});
