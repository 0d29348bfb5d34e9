import { assertEquals, assertMatch } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { problem, run } from "./fixtures/problems.ts";

const CASE = { "test/a.in": "question\n", "test/a.ans": "jury\n" };

async function verdictOf(checker: string, definition = {}, files: Record<string, string> = CASE) {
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
      [7, "points points_info=x", "CHECKER-ERROR", null],
      [8, "unexpected eof Expected a token", "WA", null],
      [0, "partially correct (0) none", "WA", null],
      [3, "partially correct (3) some", "WA", null],
      [5, "wrong answer from a build for ejudge", "WA", null],
      [1, "Traceback (most recent call last):", "CHECKER-ERROR", null],
      [42, "", "CHECKER-ERROR", null],
    ] as const
  ) {
    it(`means ${verdict} by exit code ${code} and "${words}"`, async () => {
      const result = await verdictOf(`echo '${words}' >&2; exit ${code}`);
      assertEquals([result.verdict, result.score], [verdict, score]);
    });
  }

  it("gets the input, the output and the jury's answer, in that order", async () => {
    const { message } = await verdictOf('echo wrong answer $(cat "$@") >&2; exit 1');
    assertEquals(message, "output: wrong answer question mine jury");
  });

  it("is at fault for its own crash or hang", async () => {
    assertMatch((await verdictOf("kill -SEGV $$")).message, /^checker failed \(killed by SIGSEGV\)/);
    assertMatch((await verdictOf("sleep 100", { toolSeconds: 0.1 })).message, /^checker failed \(it did not finish/);
  });

  it("needs the jury's answer, unless the problem has none", async () => {
    assertEquals((await verdictOf("", {}, { "test/a.in": "1" })).verdict, "BAD-CASE");
    assertEquals((await verdictOf('test -f "$3"', { expected: false }, { "test/a.in": "1" })).verdict, "AC");
  });
});
