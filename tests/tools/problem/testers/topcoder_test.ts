import { assertAlmostEquals, assertEquals, assertMatch, assertRejects, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { seededCases } from "../../../../tools/problem/cases.ts";
import { loadProblem } from "../../../../tools/problem/load.ts";
import { NOT_RUN } from "../../../../tools/problem/testers/interaction.ts";
import { timedBy } from "../../../../tools/problem/testers/topcoder.ts";
import { shellProgram } from "../../../../tools/process/execute.ts";
import { podium } from "../../../support/podium.ts";
import { DOUBLER, problem, run, tool } from "./fixtures/problems.ts";

const TESTER = tool("topcoder_tester.ts");
const SOLVER = `import { Reader } from "podium/kit/reader.ts";
const input = new Reader();
for (let left = input.int(); left > 0; left--) console.log(2 * input.int());`;

function contest(more = {}, files = {}) {
  const definition = { kind: "topcoder", goal: "maximize", tester: TESTER, solvers: { main: "solver.ts" }, ...more };
  return problem(definition, { "solver.ts": SOLVER, ...files });
}

async function play(seed: number, solver: string, more = {}) {
  using folder = contest(more);
  return await run(seededCases(await loadProblem(folder.path), [seed])[0], solver);
}

/** A tester that hears the solver out, and then runs `script`. */
function scripted(script: string) {
  return { tester: ["sh", "-c", `$2 </dev/null >/dev/null; ${script}`, "sh"] };
}

describe("Topcoder's tester", () => {
  it("starts a solver whose path, like the temporary folder's, has blanks and quotes", async () => {
    using folder = contest();
    const args = ["judge", "--seeds", "1,3", "--solver", "default", "--json"];
    const { stdout } = await podium(args, { cwd: folder.path, env: { TMPDIR: folder.path } });
    assertEquals(JSON.parse(stdout).cases.map(({ score }: { score: number }) => score), [2, 12]);
  });

  it("accepts a score of 0", async () => {
    assertEquals((await play(1, "true", scripted("echo Score = 0.0"))).score, 0);
  });

  it("does not wait for the solver to end, nor mind how it does", async () => {
    assertEquals((await play(2, `${DOUBLER}; sleep 100`)).score, 6);
    assertEquals((await play(2, `${DOUBLER}; read more || exit 5`)).score, 6);
  });

  it("means a wrong answer by -1, and gives its reason", async () => {
    const { verdict, message } = await play(2, "echo 7; cat >/dev/null");
    assertEquals([verdict, message], ["WA", "output: Illegal reply: 7"]);
  });

  it("may have another score for failure", async () => {
    assertEquals((await play(1, "true", { ...scripted("echo Score = 0.0"), failureScore: 0 })).verdict, "WA");
  });

  it("leaves a solver's crash and stderr to the solver", async () => {
    const { verdict, message } = await play(2, "echo 'fatal: no memory' >&2; exit 3");
    assertEquals([verdict, message], ["RE", "exit code 3: fatal: no memory"]);
  });

  it("means a wrong answer by any exception, once the solver has spoken", async () => {
    const { verdict, message } = await play(3, DOUBLER, { tester: [TESTER, "-quirk", "crash"] });
    assertEquals([verdict, message], ["WA", "output: UNEXPECTED ERROR!; Error: index out of bounds"]);
    assertEquals((await play(3, DOUBLER, { tester: [TESTER, "-quirk", "rash"] })).verdict, "CHECKER-ERROR");
  });

  it("may be an old one, which gives its reason on stderr and knows fewer flags", async () => {
    const old = `echo "WARNING: unknown argument -printRuntime."; echo "ERROR: no moves" >&2; echo "Score = -1.0"`;
    const { verdict, message } = await play(1, "echo 0", scripted(old));
    assertEquals([verdict, message], ["WA", "output: ERROR: no moves"]);
  });

  it("means TLE by TIMEOUT!", async () => {
    const late = `echo "TIMEOUT! Time limit of 50 ms exceeded."; echo "Score = -1.0, RunTime = 51 ms"`;
    const { verdict, message, reportedSeconds } = await play(1, "echo 0", scripted(late));
    assertEquals([verdict, message, reportedSeconds], ["TLE", "TIMEOUT! Time limit of 50 ms exceeded.", 0.051]);
  });

  it("has the last word on the solver's time", async () => {
    const timed = (ms: number) => scripted(`[ "$6" = -printRuntime ] && echo "Score = 5.0, RunTime = ${ms} ms"`);
    const [quick, slow] = [await play(1, "echo 0", timed(12345)), await play(1, "echo 0", timed(29000))];
    assertEquals([quick.verdict, quick.reportedSeconds, slow.verdict], ["AC", 12.345, "TLE"]);
    assertAlmostEquals(quick.seconds!, 12.345, 3);
  });

  it("has a long delay of the relay taken off its time, down to Podium's own figure", () => {
    const run = { ...NOT_RUN, seconds: 3 };
    const timed = [0.05, 4, 11].map((delay) => timedBy(12, delay, run, 10));
    assertEquals(timed.map(({ seconds, exceeded }) => [seconds, exceeded]), [[12, "time"], [8, undefined], [
      3,
      undefined,
    ]]);
  });

  it("saves the files that it is asked for in the problem's folder", async () => {
    const save = `mkdir "$2"; echo 7 >"$2/$8.in"; echo 8 >"$4/$8.out"; $6 </dev/null >/dev/null; echo "Score = 1"`;
    using folder = contest({ tester: ["sh", "-c", save, "sh", "-saveSolInput", "inputs", "-so"] });
    assertEquals((await run(seededCases(await loadProblem(folder.path), [3])[0], "true")).verdict, "AC");
    assertEquals([folder.read("inputs/3.in"), folder.read("3.out")], ["7\n", "8\n"]);
  });

  it("has features read from what it tells the solver", async () => {
    using folder = contest({ features: ["rounds"] });
    const [testCase] = seededCases(await loadProblem(folder.path), [4]);
    const limits = { seconds: 20, megabytes: 100, outputMegabytes: 1 };
    const { features } = await testCase.problem.referee.conduct!(testCase, {
      program: shellProgram(DOUBLER),
      input: "seed 4",
      limits,
    });
    assertEquals(features, { rounds: 4 });
  });

  it("scores again an answer that solve has saved", async () => {
    using folder = contest({}, { "cases/three.in": "seed 3\r\n" });
    await podium(["solve", ".", "cases"], { cwd: folder.path });
    assertEquals(folder.read("cases/three.out"), "2\n4\n6\n");
    assertMatch((await podium(["judge"], { cwd: folder.path })).stdout, /three +AC +12\b/);
  });

  it("is told an answer again, without -novis, to show it in its window", async () => {
    const window = `[ $# = 4 ] || exit 1; echo "Score = $($2 </dev/null | tr -d '\\n')$4"`;
    using folder = contest({ tester: ["sh", "-c", window, "sh"] }, { "3.in": "seed 3", "3.out": "2\n4" });
    assertEquals((await podium(["view", "3.in", "--window"], { cwd: folder.path })).stdout, "Score = 243\n");
  });

  it("says what its window needs where there is no display", async () => {
    using folder = contest({ tester: ["sh", "-c", "echo java.awt.HeadlessException; echo Score = -1"] });
    const { referee } = await loadProblem(folder.path);
    await assertRejects(() => referee.showInWindow!("seed 1", ""), Error, "it needs a display");
  });

  it("explains that a case is a seed, and points to --seeds when there are none", async () => {
    using saved = contest({}, { "1.in": "10\n3\n" });
    const { verdict, message } = await run(await saved.firstCase(), DOUBLER);
    assertEquals(verdict, "BAD-CASE");
    assertStringIncludes(message, 'expected a line such as "seed 1"');
    using empty = contest();
    assertStringIncludes((await podium(["judge"], { cwd: empty.path })).stderr, "--seeds 1-10");
  });
});
