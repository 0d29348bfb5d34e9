import { assertEquals, assertMatch } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { variantOf } from "../../../tools/problem/testers/topcoder_variant.ts";
import { needs } from "../../support/needs.ts";
import { DOUBLER, tool } from "../problem/testers/fixtures/problems.ts";
import { column, problem, project } from "./project.ts";

/** A project whose score comes from a module that `problem.ts` imports. */
function scoredBy(formula: string, files = {}) {
  const text = problem().replace("(state) => state.score,", "(state) => worth(state.score),");
  const folder = project({ "problem.ts": `import { worth } from "./worth.ts";\n${text}`, ...files });
  const rewrite = (formula: string) =>
    folder.write("worth.ts", `import { Fault } from "podium/problem.ts"; export function worth(x) { ${formula} }`);
  rewrite(formula);
  return { ...folder, rewrite };
}

function supplied(settings: object, files = {}) {
  const folder = project(files);
  Deno.removeSync(folder.join("problem.ts"));
  const set = (more: object) => folder.write("problem.json", JSON.stringify({ ...settings, ...more }));
  set({});
  return { ...folder, set };
}

describe("when the rules change", () => {
  it("stored answers are scored again, so a solver ties with itself", async () => {
    using folder = scoredBy('if (x === 4) throw new Fault("no"); return x / 2');
    const judge = ["judge", "--seeds", "2-5", "--run", "read n; echo $n; [ $n != 5 ]"];
    assertEquals(column(await folder.json(judge, { code: 1 })), [1, 1.5, null, null]);
    folder.rewrite('if (x === 3) throw new Fault("three is out"); return x');
    assertEquals(column(await folder.json(judge, { code: 1 }), "best"), [2, null, 4, null]);
    const { runs: [first] } = await folder.json(["runs", "export", "1"]);
    assertEquals([first.accepted, column(first, "verdict")], [2, ["AC", "WA", "AC", "RE"]]);
    assertMatch(first.cases[1].message, /three is out/);
  });

  it("imported scores stay, and an answer that cannot be scored is unjudged until its rules are back", async () => {
    using folder = scoredBy("return 10 * x", { "peer.csv": "seed,score\n1,5\n2,5\n" });
    await folder.run(["judge", "--seeds", "1-2", "--run", "cat"]);
    await folder.run(["runs", "import", "peer.csv"]);
    const figures = ({ runs }) => runs.map(({ id, relative, unjudged }) => [id, relative, unjudged]);

    folder.rewrite('if (x === 2) throw new Error("oops"); return x');
    const { stdout, stderr } = await folder.run(["runs", "--json"]);
    assertEquals(figures(JSON.parse(stdout)), [[2, 1, 0], [1, 0.1, 1]]);
    assertMatch(stderr, /1 answer could not be scored again.*\n {2}run 1, 0002: worth.ts:1: oops/);

    folder.rewrite("return 10 * x");
    assertEquals(figures(await folder.json(["runs"])), [[1, 1, 0], [2, 0.375, 0]]);
  });

  it("a new checker or goal counts, and so does an expected output", async () => {
    const checker = (points: number) => `#!/bin/sh\ncmp -s $2 $3 || exit 1\necho points ${points} >&2; exit 7`;
    const files = { "checker": checker(3), "a.in": "1\n", "a.out": "1\n", "b.in": "2\n", "b.out": "0\n" };
    using folder = supplied({ kind: "testlib", checker: "checker" }, files);
    await folder.run(["judge", "--run", "cat"]);
    folder.write("checker", checker(8));
    folder.set({ goal: "minimize" });
    const shown = await folder.json(["runs", "show", "1"]);
    assertEquals([shown.goal, column(shown)], ["minimize", [8, null]]);
    folder.write("b.out", "2\n");
    assertEquals(column(await folder.json(["runs", "show", "1"])), [8, 8]);
  });

  it("runs rescore scores again what nothing else would", async () => {
    using folder = supplied({ kind: "testlib", checker: "checker", expected: false }, {
      "checker": "#!/bin/sh\necho points $WORTH >&2; exit 7",
      "a.in": "1\n",
    });
    await folder.run(["judge", "--run", "cat"], { env: { WORTH: "3" } });
    await folder.run(["runs", "rescore"], { env: { WORTH: "8" } });
    assertEquals(column(await folder.json(["runs", "show", "1"])), [8]);
  });

  it(...needs(["g++"], "by a header of the checker, a solver ties with itself", async () => {
    using folder = supplied({ kind: "testlib", checker: "checker.c", expected: false }, {
      "checker.c":
        '#include <stdio.h>\n#include "worth.h"\nint main() { fprintf(stderr, "points %d", WORTH); return 7; }',
      "worth.h": "#define WORTH 5",
      "a.in": "1\n",
    });
    await folder.run(["judge", "--run", "cat"]);
    folder.write("worth.h", "#define WORTH 4");
    assertMatch((await folder.run(["judge", "--run", "cat"])).stderr, /1 shared case: the same scores/);
  }));
});

describe("the arguments of a tester that makes its own inputs", () => {
  it("make another case, and the old one keeps its score", async () => {
    const tester = [tool("topcoder_tester.ts")].flat();
    using folder = supplied({ kind: "topcoder", goal: "maximize", tester });
    const judge = ["judge", "--seeds", "2", "--run", DOUBLER];
    await folder.run(judge);
    folder.set({ tester: [...tester, "-N", "30"] });
    assertEquals(column(await folder.json(judge), "best"), [null]);
    const { stdout, stderr } = await folder.run(["runs", "--json"]);
    assertEquals([JSON.parse(stdout).runs.map(({ mean, alone }) => [mean, alone]), stderr], [[[6, 1], [6, 1]], ""]);
  });

  it("are those after the program, in any order, that do more than show or save", () => {
    const commands = [
      "tester.jar",
      ["java", "-Xmx2g", "-jar", "tester.jar", "-debug", "-saveSolInput", "in"],
      ["tester.jar", "-N", "30", "-P", "-1"],
      ["tester.jar", "-P", "-1", "-tl", "500", "-N", "30"],
    ];
    assertEquals(commands.map(variantOf), ["", "", "-N 30 -P -1", "-N 30 -P -1"]);
  });
});
