import { assertEquals, assertMatch } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { seededCases } from "../../../../tools/problem/cases.ts";
import { needs } from "../../../support/needs.ts";
import { podium } from "../../../support/podium.ts";
import { problem, run } from "./fixtures/problems.ts";

const CASE = { "test/a.in": "question\n", "test/a.ans": "jury\n" };

async function conclusionOf(checker: string, definition = {}, files: Record<string, string> = CASE) {
  using folder = problem({ kind: "testlib", checker: "check", ...definition }, {
    check: `#!/bin/sh\n${checker}`,
    ...files,
  });
  return await run(await folder.firstCase(), "echo mine");
}

describe("a testlib checker", () => {
  for (
    const [code, words, verdict, score] of [
      [0, "ok 3 numbers", "AC", 1],
      [0, "", "AC", 1],
      [1, "wrong answer 1st numbers differ", "WA", null],
      [1, "", "WA", null],
      [2, "wrong output format Expected integer", "WA", null],
      [3, "FAIL the jury has a worse answer", "CHECKER-ERROR", null],
      [3, "", "CHECKER-ERROR", null],
      [4, "wrong output format Extra information in the output file", "WA", null],
      [7, "points 12.5 nearly", "AC", 12.5],
      [7, "points 0.0", "AC", 0],
      [7, "points points_info=x d=1", "AC", 1],
      [7, "points points_info=2.5", "AC", 2.5],
      [7, "points of no kind", "CHECKER-ERROR", null],
      [7, "read 3 numbers\npoints 4", "AC", 4],
      [0, "ok so far\npartially correct (0) none", "WA", null],
      [8, "unexpected eof Expected a token", "WA", null],
      [0, "partially correct (0) none", "WA", null],
      [3, "partially correct (3) some", "WA", null],
      [5, "wrong answer from a build for ejudge", "WA", null],
      [1, "Traceback (most recent call last):", "CHECKER-ERROR", null],
      [42, "", "CHECKER-ERROR", null],
    ] as const
  ) {
    it(`means ${verdict} by exit code ${code} and ${JSON.stringify(words)}`, async () => {
      const result = await conclusionOf(`echo '${words}' >&2; exit ${code}`);
      assertEquals([result.verdict, result.score], [verdict, score]);
    });
  }

  it("gets the input, the output and the jury's answer, in that order", async () => {
    const { message } = await conclusionOf('echo wrong answer $(cat "$@") >&2; exit 1');
    assertEquals(message, "output: wrong answer question mine jury");
  });

  it("is at fault for its own crash or hang", async () => {
    assertMatch((await conclusionOf("kill -SEGV $$")).message, /^checker failed \(killed by SIGSEGV\)/);
    assertMatch((await conclusionOf("sleep 100", { toolSeconds: 0.1 })).message, /^checker failed \(it did not finish/);
  });

  it("needs the jury's answer, unless the problem has none", async () => {
    assertEquals((await conclusionOf("", {}, { "test/a.in": "1" })).verdict, "BAD-CASE");
    assertEquals((await conclusionOf('test -f "$3"', { expected: false }, { "test/a.in": "1" })).verdict, "AC");
  });
});

describe("a testlib package", () => {
  const script = (body: string) => `#!/bin/sh\n${body}`;
  const SAME = script('cmp -s "$2" "$3" || { echo wrong answer >&2; exit 1; }');

  it("has its inputs checked by the validator, whose own crash is no fault of theirs", async () => {
    const validated = (body: string) => conclusionOf("", { validator: "val" }, { ...CASE, val: script(body) });
    assertEquals((await validated("grep -q question")).verdict, "AC");
    const refused = await validated("echo FAIL n is too large >&2; exit 3");
    assertEquals([refused.verdict, refused.seconds], ["BAD-CASE", null]);
    assertMatch(refused.message, /a\.in: the validator refuses it: n is too large$/);
    assertEquals((await validated("kill -SEGV $$")).verdict, "CHECKER-ERROR");
  });

  it("makes cases with the generator, and their outputs with the jury's solution", async () => {
    using folder = problem({ kind: "testlib", checker: "check", generator: ["./gen", "x"], solution: "sol" }, {
      ...CASE,
      check: SAME,
      gen: script('echo "$@"'),
      sol: script("tr x y"),
    });
    const [testCase] = seededCases((await folder.firstCase()).problem, [7]);
    assertEquals([(await run(testCase, "echo y 7")).verdict, (await run(testCase, "cat")).verdict], ["AC", "WA"]);
  });

  it("runs a TypeScript checker with what a solver has", async () => {
    const check = `import "podium/kit/math.ts"; console.error("points", require("fs").statSync(process.argv[3]).size);`;
    assertEquals((await conclusionOf("", { checker: "check.ts" }, { ...CASE, "check.ts": check })).score, 5);
  });

  it("may be laid out as Library Checker does", async () => {
    using folder = problem({ kind: "testlib", checker: "check" }, {
      check: SAME,
      "info.toml": "",
      "gen/a.in": "1\n",
      "in/a.in": "1\n",
      "out/a.out": "2\n",
    });
    assertEquals((await run(await folder.firstCase(), "echo 2")).verdict, "AC");
  });

  it("plays the solver against the interactor, whose output goes to the checker", async () => {
    using folder = problem({ kind: "testlib", interactor: "talk", checker: "check" }, {
      talk: script('cat "$1"; read reply || { echo unexpected eof >&2; exit 8; }; echo "$reply" >"$2"'),
      check: SAME,
      "test/a.in": "21\n",
      "test/a.ans": "42\n",
    });
    const testCase = await folder.firstCase();
    const solvers = ["read n; echo $((2 * n))", "read n; echo $n", "true", "read n; exit 3"];
    const results = await Promise.all(solvers.map((solver) => run(testCase, solver)));
    assertEquals(results.map(({ verdict }) => verdict), ["AC", "WA", "WA", "RE"]);
    assertEquals((await testCase.problem.referee.check(testCase, "21\n", "42\n")).verdict, "AC");
  });

  it(...needs(["g++"], "has a checker's source compiled, and again when a header changes", async () => {
    using folder = problem({ kind: "testlib", checker: "check.cpp" }, {
      ...CASE,
      "common/testlib.h": "#define CODE 0",
      "check.cpp": '#include "testlib.h"\nint main() { return CODE; }',
    });
    const judge = async () => (await podium(["judge", ".", "--run", "true"], { cwd: folder.path })).code;
    assertEquals(await judge(), 0);
    Deno.writeTextFileSync(`${folder.path}/common/testlib.h`, "#define CODE 1");
    assertEquals(await judge(), 1);
  }));
});
