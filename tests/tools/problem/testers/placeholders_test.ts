import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { seededCases } from "../../../../tools/problem/cases.ts";
import { loadProblem } from "../../../../tools/problem/load.ts";
import { problem, run } from "./fixtures/problems.ts";

const sh = (script: string, ...args: string[]) => ["sh", "-c", script, "sh", ...args];

function contest(keys: object, name = "0007") {
  return problem({ kind: "ahc", goal: "maximize", vis: ["true"], ...keys }, { [`in/${name}.txt`]: "5\n" });
}

async function judged(keys: object, solver: string, name?: string) {
  using folder = contest(keys, name);
  return await run(await folder.firstCase(), solver);
}

describe("placeholders in a program's command", () => {
  it("give a tester its input as a file, before the solver", async () => {
    const tester = sh('echo "Score = $("$2" <"$1")" >&2', "{input}", "{solver}");
    assertEquals((await judged({ tester }, "read n; echo $((n + 1))")).score, 6);
  });

  it("may stand inside a word, where a shell's own braces are left alone", async () => {
    const vis = sh('input=1; echo "Score = ${input}$(cat {output} {input} | tr -d "\\n"){seed}$#"');
    assertEquals((await judged({ vis }, "echo 2")).score, 12570);
  });

  it("let a tester write the answer to a file, and print its verdict on stdout", async () => {
    const tester = sh('{ echo "# turn 1"; {solver} <{input}; } >{output}; echo "Score = 3"');
    const { score, answer } = await judged({ tester }, "cat");
    assertEquals([score, answer], [3, "# turn 1\n5\n"]);
  });

  it("keep a tester's verdict on stdout out of the answer", async () => {
    const { score, answer } = await judged({ tester: sh('echo "Score = $({solver})"') }, "cat");
    assertEquals([score, answer], [5, "5\n"]);
  });

  it("take a generator's input from stdout, from the file it is given, or from in/", async () => {
    for (const gen of [["echo", "{seed}"], sh("echo log; echo {seed} >{input}"), sh("cp {seeds} in/0000.txt")]) {
      using folder = contest({ gen });
      assertEquals(await (await loadProblem(folder.path)).referee.generate!(42, ""), "42\n");
    }
  });

  it("replace all the flags of Topcoder's tester", async () => {
    const tester = sh('echo "Score = $(echo "$2$#" | $1)"', "{solver}", "{seed}");
    using folder = problem({ kind: "topcoder", goal: "maximize", tester });
    assertEquals((await run(seededCases(await loadProblem(folder.path), [9])[0], "cat")).score, 92);
  });

  it("have no seed for a file that is not named by one", async () => {
    for (const keys of [{ vis: ["true", "{output}", "{seed}"] }, { tester: ["true", "{solver}", "{seed}"] }]) {
      const { verdict, message } = await judged(keys, "cat", "sample");
      assertEquals(verdict, "BAD-CASE");
      assertStringIncludes(message, "takes {seed}");
    }
  });

  it("are suggested when a tester never starts the solver", async () => {
    const { verdict, message } = await judged({ tester: sh('echo "no such file: $1" >&2; exit 1') }, "cat");
    assertEquals(verdict, "CHECKER-ERROR");
    assertStringIncludes(message, "with {solver} for the solver");
  });

  for (
    const [what, keys, message] of [
      ["a misspelt one", { vis: ["vis", "{ouput}"] }, 'vis: unknown placeholder "{ouput}"; did you mean "{output}"?'],
      ["one that the program cannot have", { gen: ["gen", "{seed}", "{output}"] }, 'unknown placeholder "{output}"'],
      ["a tester that is never told of the solver", { tester: ["tester", "{input}"] }, "expected {solver} too"],
    ] as const
  ) {
    it(`are refused for ${what}`, async () => {
      using folder = contest(keys);
      await assertRejects(() => loadProblem(folder.path), Error, message);
    });
  }
});

describe("a score in another form", () => {
  const vis = sh('cat "$2"');

  it("is the last that the pattern finds, without its separators", async () => {
    const keys = { vis, scorePattern: "(Total|Final) cost: (?<score>[\\d,.]+)" };
    assertEquals((await judged(keys, "echo 'Total cost: 1'; echo '[ok] Final cost: 1,234.5 yen'")).score, 1234.5);
  });

  it("is a wrong answer if it is the failure score, or if a complaint takes its place", async () => {
    const keys = { vis, scorePattern: "^cost (-?\\d+)", failureScore: -1 };
    assertEquals((await judged(keys, "echo cost -1")).message, "output: vis gave the score -1");
    assertEquals((await judged(keys, "echo out of range")).verdict, "WA");
  });

  it("needs a pattern that compiles and has a group", async () => {
    for (const scorePattern of ["(\\d+", "\\d+", 5]) {
      using folder = contest({ scorePattern });
      await assertRejects(() => loadProblem(folder.path), Error, "expected a regular expression with a group");
    }
  });
});
