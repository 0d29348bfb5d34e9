import { assertEquals, assertMatch } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { podium } from "../../../support/podium.ts";
import { problem } from "./fixtures/problems.ts";

async function compare(expected: string, answer: string, more = {}) {
  using folder = problem({ kind: "expected", ...more }, { "test/a.in": "1\n", "test/a.out": expected });
  const testCase = await folder.firstCase();
  const ruling = await testCase.problem.referee.check(testCase, "1\n", answer);
  return ruling.verdict === "WA" ? `${ruling.line}: ${ruling.message}` : ruling.verdict;
}

describe("expected output", () => {
  it("ignores line endings, a byte-order mark and trailing blanks", async () => {
    assertEquals(await compare("\ufeff1 2 \r\n3\r\n\r\n", "1 2\n3  "), "AC");
    assertEquals(await compare("", "\n"), "AC");
  });

  it("names the line and both texts of the first difference", async () => {
    assertEquals(await compare("a\nYes\n", "a\nYES\n"), '2: found "YES", expected "Yes"');
    assertEquals(await compare("a\nb\n", "a\n"), '1: the output ends here, expected "b" to follow');
    assertEquals(await compare("a\n", "a\n\nb\n"), '3: found "b" after the end of the expected output');
    assertMatch(await compare(`${"1 ".repeat(99)}2`, `${"1 ".repeat(99)}3`), /found "…[1 ]+3", expected "…[1 ]+2"/);
  });

  it("holds to lines and blanks unless tokens are compared", async () => {
    assertMatch(await compare("1 2\n", "1\n2\n"), /^1: found "1"/);
    assertEquals(await compare("1 2\n", " 1\n2\n", { compare: "tokens" }), "AC");
  });

  it("ignores letter case only if asked", async () => {
    assertEquals(await compare("YES\nno\n", "Yes\nNO\n", { ignoreCase: true }), "AC");
    assertMatch(await compare("YES\n", "No\n", { ignoreCase: true }), /^1: found "No"/);
  });

  it("compares numbers as text without a tolerance", async () => {
    assertMatch(await compare("1.0", "1"), /^1: found/);
    assertMatch(await compare("9007199254740993", "9007199254740992"), /^1: found/);
  });

  it("allows an absolute or a relative error up to the tolerance", async () => {
    const close = (expected: string, answer: string) => compare(expected, answer, { tolerance: 1e-3 });
    assertEquals(await close("0.1 Yes 1000000", "0.101 Yes 1.0009e6"), "AC");
    assertEquals(await close("0.1", "0.1011"), '1: found "0.1011", expected "0.1" within 0.001');
    for (const odd of ["nan", "Infinity", "0x0", "1e999"]) assertMatch(await close("0", odd), /^1: found/);
  });

  it("is found for an input on stdin by that input's text", async () => {
    const files = { "main.ts": "console.log(2);", "test/a.in": "1\r\n", "test/a.out": "2\n" };
    using folder = problem({ kind: "expected", solvers: { main: "main.ts" } }, files);
    assertEquals((await podium(["solve", "."], { cwd: folder.path, stdin: "1\n" })).code, 0);
    const { stdout, stderr } = await podium(["solve", "."], { cwd: folder.path, stdin: "7\n" });
    assertEquals(stdout, "2\n");
    assertMatch(stderr, /no case has this input/);
  });

  it("is never replaced by solve, nor scored as the user's answer", async () => {
    using folder = problem({ kind: "expected", tolerance: 0.1, solvers: { main: "main.ts" } }, {
      "main.ts": "console.log(2.01);",
      "test/sample-1.in": "1\n",
      "test/sample-1.out": "2\n",
      "test/sample-2.in": "1\n",
    });
    const cwd = folder.path;
    const bare = await podium(["judge"], { cwd });
    assertEquals(bare.code, 1);
    assertMatch(bare.stdout, /sample-1 +MISSING/);
    assertMatch((await podium(["solve", ".", "test"], { cwd })).stderr, /sample-2.out: the expected output is missing/);
    assertEquals([folder.read("test/sample-1.out"), folder.read("test/sample-1.actual")], ["2\n", "2.01\n"]);
    assertMatch((await podium(["judge"], { cwd })).stdout, /sample-1 +AC/);
  });
});
