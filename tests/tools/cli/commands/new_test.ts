import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { STARTERS } from "../../../../tools/cli/starters.ts";
import { loadProblem } from "../../../../tools/problem/load.ts";
import { podium } from "../../../support/podium.ts";
import { scratch } from "../../../support/scratch.ts";
import { runSource } from "../../../support/program.ts";

const namesIn = (folder: string) => Array.from(Deno.readDirSync(folder), ({ name }) => name).sort();

describe("podium new", () => {
  it("makes a problem whose saved answer is accepted, and whose case is the generator's", async () => {
    using folder = scratch();
    const cwd = folder.path;
    assertStringIncludes((await podium(["new", "deep/it's mine"], { cwd })).stderr, `cd 'deep/it'\\''s mine'`);
    assertMatch((await podium(["judge", "deep"], { cwd })).stdout, /it's mine +0001 +AC/);
    const { stdout } = await podium(["gen", "deep/it's mine", "--seeds", "1"], { cwd });
    assertEquals(stdout, folder.read("deep/it's mine/cases/0001.in"));
  });

  it("gives the solver a parameter that changes its answer", async () => {
    using folder = scratch();
    await podium(["new", "."], { cwd: folder.path });
    const solve = (...more: string[]) =>
      podium(["solve", ".", "cases/0001.in", "--work", "2", ...more], { cwd: folder.path });
    const [usual, cold] = await Promise.all([solve(), solve("--param", "start_heat=1")]);
    assertEquals([usual.code, cold.code], [0, 0]);
    assert(usual.stdout !== cold.stdout);
  });

  it("starts from a beam search whose answer is accepted", async () => {
    using folder = scratch();
    await podium(["new", ".", "--search", "beam"], { cwd: folder.path });
    assertEquals(Object.keys((await loadProblem(folder.path)).solvers), ["beam", "anneal"]);
    const { stdout } = await podium(["judge", "--solver", "default", "--work", "5"], { cwd: folder.path });
    assertMatch(stdout, /0001 +AC/);
  });

  it("starts a contest's solver from an annealer or a beam search that runs", async () => {
    for (const search of ["anneal", "beam"]) {
      using folder = scratch();
      await podium(["new", ".", "--kind", "ahc", "--search", search], { cwd: folder.path });
      const source = folder.read("solver.ts").replace("check: false", "check: true");
      const { code, stdout } = await runSource(source, "12 5\n", { PODIUM_WORK: "1" });
      assertEquals([code, stdout.split(" ").length], [0, 12]);
    }
  });

  it("renews the link through which an editor finds the library", async () => {
    using folder = scratch();
    await podium(["new", "."], { cwd: folder.path });
    const link = JSON.parse(folder.read("deno.json")).imports["podium/"].replace(/\/$/, "");
    Deno.removeSync(folder.join(link));
    Deno.symlinkSync("/an/older/podium", folder.join(link));
    await podium(["judge"], { cwd: folder.path });
    assertStringIncludes(folder.read(`${link}/problem.ts`), "export interface Problem");
  });

  it("writes nothing if one of its files is in the way", async () => {
    for (const name of ["solver.ts", "problem.json"]) {
      using folder = scratch({ [name]: "mine" });
      const { code, stderr } = await podium(["new", "."], { cwd: folder.path });
      assertEquals([code, namesIn(folder.path), folder.read(name)], [2, [name], "mine"]);
      assertStringIncludes(stderr, `${name} exists, so nothing was written`);
    }
  });

  it("keeps a folder's own settings, and says what an editor needs", async () => {
    using folder = scratch({ "deno.json": "{}", "README.md": "mine" });
    const { code, stderr } = await podium(["new", "."], { cwd: folder.path });
    assertEquals([code, folder.read("deno.json"), folder.read("README.md")], [0, "{}", "mine"]);
    assertMatch(stderr, /kept deno.json; .*"podium\/"/);
  });

  it("refuses a file as the folder, and suggests a mistyped kind", async () => {
    using folder = scratch({ file: "" });
    assertMatch((await podium(["new", "file"], { cwd: folder.path })).stderr, /^error: file: is a file/);
    assertMatch(
      (await podium(["new", "x", "--kind", "testlb"], { cwd: folder.path })).stderr,
      /did you mean "testlib"/,
    );
  });

  it("makes the problems of a contest from the user's template, with one set of settings", async () => {
    using folder = scratch({ "template.cpp": "// mine" });
    await podium(["new", "r/A", "r/B", "--kind", "expected", "--target", "atcoder"], { cwd: folder.path });
    await podium(["new", "r/C", "--kind", "expected"], { cwd: folder.path });
    assertEquals(namesIn(folder.join("r")), [
      ".gitignore",
      ".podium-lib",
      ".vscode",
      "A",
      "B",
      "C",
      "deno.json",
      "tsconfig.json",
    ]);
    assertEquals(namesIn(folder.join("r/C")), ["problem.json", "solver.cpp", "test"]);
    assertEquals([folder.read("r/B/solver.cpp"), (await loadProblem(folder.join("r/B"))).target], [
      "// mine",
      "atcoder",
    ]);
  });

  it("adds starters that work together, and keeps a program in another language", async () => {
    using folder = scratch({ "A/a.sh": "read n; echo $n", "A/brute.sh": "head -1" });
    const cwd = folder.path;
    const { stderr } = await podium(["new", "A", "--add", "gen,brute", "--add", "checker"], { cwd });
    assertEquals(stderr, "wrote A/gen.ts\nkept A/brute.sh\nwrote A/checker.ts\n");
    assertEquals((await podium(["stress", "A", "-n", "2", "--time-limit", "60"], { cwd })).code, 0);
    folder.write("A/a.sh", "echo 0");
    folder.write("A/test/1.in", "1\n");
    folder.write("A/test/1.out", "1\n");
    assertMatch((await podium(["try", "A"], { cwd })).stdout, /judged by A.checker.ts\n.*WA .*not the expected one/);
  });

  for (const kind of Object.keys(STARTERS)) {
    it(`writes a problem.json that loads for --kind ${kind}`, async () => {
      using folder = scratch();
      await podium(["new", ".", "--kind", kind], { cwd: folder.path });
      const { solvers, referee } = await loadProblem(folder.path);
      assertEquals(solvers, { main: folder.join("solver.ts") });
      assertEquals("conduct" in referee, kind === "topcoder" || kind === "ahc-interactive");
    });
  }
});
