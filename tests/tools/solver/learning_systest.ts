import { assertEquals, assertMatch } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { needs } from "../../support/needs.ts";
import { podium } from "../../support/podium.ts";
import { scratch } from "../../support/scratch.ts";
import { run } from "../bundle/run.ts";
import { column, project } from "../store/project.ts";

/** Searches by the clock, and then on the input 2 reads past the end of an array. Prints 1 if it had time to search. */
const TIMED_SEARCH = `import { readFileSync } from "node:fs";
  const n = Number(readFileSync(0, "utf8")), values = [5, 7];
  let tries = 0;
  while (performance.now() < 1200) tries++;
  const bonus = values[n] + 1 > 100 ? 10 : 0;
  console.log((tries > 0 ? 1 : 0) + bonus);`;
const LEARNT = /^a\.ts:5: a guess of the compiler's failed; building again without it$/m;

describe("learning, with a real compiler,", () => {
  it(...needs(["g++"], "gives a timed search its time in judge, and stores only the last build's results", async () => {
    using folder = project({ "a.ts": TIMED_SEARCH });
    const line = "judge --seeds 1-2 --jobs 1 --solver a.ts --engine native --json";
    const { stdout, stderr } = await folder.run(line.split(" "));
    assertMatch(stderr, LEARNT);
    assertMatch(stderr, /so they are run again/);
    assertEquals(column(JSON.parse(stdout)), [1, 1]);
    assertEquals(column(await folder.json(["runs", "show", "1"])), [1, 1]);
    assertEquals((await folder.json(["runs"])).runs.length, 1);
  }));

  it(...needs(["g++"], "gives it its time in the bundle, and still after an edit", async () => {
    using folder = scratch({ "a.ts": TIMED_SEARCH, "2.in": "2\n" });
    const bundle = (...flags: string[]) => podium(["bundle", "a.ts", "-o", "a.cpp", ...flags], { cwd: folder.path });
    const { code, stderr } = await bundle("--cases", "2.in");
    assertEquals(code, 0, stderr);
    assertMatch(stderr, LEARNT);
    folder.write("a.ts", `// An edit.\n${TIMED_SEARCH}`);
    await bundle("--no-check");
    await run(["g++", "-w", folder.join("a.cpp"), "-o", folder.join("a")]);
    assertEquals((await run([folder.join("a")], "2\n")).stdout, "1\n");
  }));

  it(...needs(["g++"], "plays an interactive case again in try", async () => {
    using folder = scratch({
      "a.ts": `import { readSync } from "node:fs";
        const buffer = Buffer.alloc(64), words = [5, 7];
        console.log("?");
        const n = parseInt(buffer.toString("utf8", 0, readSync(0, buffer, 0, 64, null)));
        console.log(words[n] + 1 > 0 ? "some" : "none");`,
      "interactor.sh": 'read question; echo 2; read answer; [ "$answer" = none ]',
      "test/1.in": "",
    });
    const { stdout, stderr } = await podium(["try", "--engine", "native", "--time-limit", "60"], { cwd: folder.path });
    assertMatch(stderr, LEARNT);
    assertMatch(stdout, /1 of 1 sample passed/);
  }));
});
