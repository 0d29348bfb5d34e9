import { assertEquals, assertNotEquals, assertThrows } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { generate } from "../../../../lib/problems/slider/generate.ts";
import { parseSeeds } from "../../../../tools/cli/flags/seeds.ts";
import { scratch } from "../../../support/scratch.ts";
import { column, project } from "../../store/project.ts";

const LONG = ["9007199254740993", "12575676911858899941", "12575676911858899942", "18446744073709551615"];

describe("a seed of 64 bits", () => {
  it("is read exactly, from a list or a file", () => {
    using folder = scratch({ "seeds.txt": `\ufeffseed\r\n${LONG[3]}\r\n\r\n7-8 # small\r\n`, "bad.txt": "1\n2.5\n" });
    assertEquals(parseSeeds(`${LONG[1]}-${LONG[2]},${LONG[0]},5`), [5, ...LONG.slice(0, 3)]);
    assertEquals(parseSeeds(folder.join("seeds.txt")), [7, 8, LONG[3]]);
    assertThrows(() => parseSeeds(folder.join("bad.txt")), Error, 'bad.txt:2 has "2.5", expected a seed');
    assertThrows(() => parseSeeds("18446744073709551616"), Error, `expected a seed up to ${LONG[3]}`);
    assertThrows(() => parseSeeds(`0-${LONG[3]}`), Error, "more than 1000000 seeds");
  });

  it("reaches the generator whole, and comes back whole from the store and from a table of scores", async () => {
    const problem = { kind: "ahc", goal: "maximize", gen: ["echo", "{seed}"], vis: ["sh", "-c", "cat {output}"] };
    using folder = project({ "problem.json": JSON.stringify(problem), "seeds.txt": LONG.join("\n") });
    Deno.removeSync(folder.join("problem.ts"));
    assertEquals(column(await folder.json(["judge", "--seeds", "seeds.txt", "--run", "cut -c15-"])), [
      93,
      899941,
      899942,
      551615,
    ]);
    await folder.run(["runs", "export", "-o", "scores.csv"]);
    await folder.run(["runs", "import", "scores.csv"]);
    const { runs } = await folder.json(["runs", "export", "--where", `seed!=${LONG[1]}`]);
    assertEquals(runs.map((run) => column(run, "seed")), Array(2).fill(LONG.toSpliced(1, 1)));
  });

  it("gives a problem's own generator its low bits as a number, and all of them too", async () => {
    using folder = project();
    folder.write("problem.ts", folder.read("problem.ts").replace("(seed) => seed", "(seed, _, all) => [seed, all]"));
    assertEquals((await folder.run(["gen", ".", "--seeds", LONG[0]])).stdout, `1,${LONG[0]}\n`);
    assertNotEquals(generate(1, "", BigInt(LONG[0])), generate(1));
  });
});
