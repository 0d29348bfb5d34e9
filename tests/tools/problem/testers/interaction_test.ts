import { assert, assertEquals, assertMatch, assertRejects, assertStringIncludes } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { posixWord } from "../../../../tools/base/shell.ts";
import { shellProgram } from "../../../../tools/process/execute.ts";
import { runCase } from "../../../../tools/run/judge_case.ts";
import { onLinux } from "../../../support/needs.ts";
import { isAlive, until } from "../../../support/program.ts";
import { DOUBLER, problem, run, tool } from "./fixtures/problems.ts";

function contest(input: string, more = {}) {
  return problem({ kind: "ahc", goal: "maximize", tester: tool("ahc_tester.ts"), ...more }, { "in/0000.txt": input });
}

async function talk(input: string, solver: string, limits = {}, more = {}) {
  using folder = contest(input, more);
  return await run(await folder.firstCase(), solver, limits);
}

describe("a solver under AtCoder's interactive tester", () => {
  it("is scored, hears the tester's last word, and keeps its own stderr", async () => {
    const result = await talk("3", `${DOUBLER}; read last; echo "Score = 999 $last" >&2; echo "[DATA] k = 4" >&2`);
    assertEquals([result.verdict, result.score, result.answer], ["AC", 12, "2\n4\n6\n"]);
    assertEquals([result.stderr, result.features], ["Score = 999 bye\n[DATA] k = 4\n", { k: 4 }]);
  });

  it("has a reply passed on whole that is larger than a pipe holds", async () => {
    const { verdict, answer } = await talk("1", "printf '%500000s\\n' 2");
    assertEquals([verdict, answer.length], ["AC", 500001]);
  });

  it("has a true score of 0 accepted", async () => {
    const { verdict, score } = await talk("0", DOUBLER);
    assertEquals([verdict, score], ["AC", 0]);
  });

  for (
    const [what, solver, limits, verdict, message] of [
      [
        "a wrong reply, though it then fails on its cut input",
        DOUBLER.replace("2 *", "3 *"),
        {},
        "WA",
        /Illegal reply: 3/,
      ],
      ["a wrong reply, though it then runs on", "echo 5; sleep 100", {}, "WA", /Illegal reply: 5/],
      ["ending too soon", "echo 2", {}, "WA", /terminated unexpectedly/],
      ["a crash in mid-game", "read n; echo 2; echo oops >&2; kill -SEGV $$", {}, "RE", /^killed by SIGSEGV: oops/],
      ["a crash after the game", `${DOUBLER}; exit 3`, {}, "RE", /^exit code 3/],
      ["never replying", "sleep 100", { seconds: 0.2 }, "TLE", /^stopped after/],
      ["never ending", `${DOUBLER}; sleep 100`, { seconds: 0.3 }, "TLE", /^stopped after/],
      ["a line without end", "cat /dev/zero", {}, "OLE", /limit of 1 MB/],
      ["too much memory", "tail /dev/zero", { megabytes: 30 }, "MLE", /limit is 30 MB/],
    ] as const
  ) {
    it(`gets ${verdict} for ${what}`, async () => {
      const result = await talk("3", solver, limits);
      assertEquals(result.verdict, verdict, result.message);
      assertMatch(result.message, message);
    });
  }

  it("gets RE for a crash that makes the tester panic", async () => {
    assertEquals((await talk("3 unwrap", "exit 4")).verdict, "RE");
  });

  it("gets WA for a reply that makes the tester panic", async () => {
    const { verdict, message } = await talk("3 crash", DOUBLER);
    assertEquals(verdict, "WA");
    assertStringIncludes(message, "index out of bounds");
  });

  it("is not charged the tester's time or memory", async () => {
    assertEquals((await talk("3 slow", DOUBLER, { seconds: 1 })).verdict, "AC");
    assertEquals((await talk("3 heavy", `sleep 0.2; ${DOUBLER}`, { megabytes: 50 })).verdict, "AC");
  });

  it("is charged its own time", async () => {
    const { seconds } = await talk("1", "read n; read x; sleep 1; echo 2");
    assert(seconds! >= 0.6, `${seconds} s`);
  });

  it(...onLinux("is charged what it computes while the tester is busy too", async () => {
    const chatter = "for i in $(seq 100); do [ -e $0.done ] && break; echo wait; sleep 0.05; done; read x; exit 42";
    using folder = problem({ kind: "kattis", interactor: "chatter", toolSeconds: 60 }, {
      "chatter": `#!/bin/sh\n${chatter}`,
      "1.in": "",
    });
    const testCase = await folder.firstCase();
    const solver = `perl -e '1 while (times)[0] + (times)[1] < 0.6'; : >${posixWord(folder.path)}/chatter.done; echo 1`;
    const { verdict, seconds } = await run(testCase, solver, { seconds: 0.5 });
    assert(verdict === "TLE" && seconds! >= 0.55, `${verdict} in ${seconds} s`);
  }));

  for (
    const [what, quirk, more, message] of [
      ["crashes before the solver has spoken", "rash", {}, /^tester failed \(exit code 1\): .*no such rule/],
      ["crashes before it starts the solver", "early", {}, /cannot parse the input/],
      ["hangs", "hang", { toolSeconds: 1.5 }, /did not finish in 1.5 s/],
      ["answers long after the time limit", "nap", {}, /kept the solver waiting/],
      ["cannot be started", "", { tester: ["no-such-tester"] }, /not found/],
    ] as const
  ) {
    it(`is not at fault when the tester ${what}`, async () => {
      const result = await talk(`3 ${quirk}`, DOUBLER, { seconds: 0.4 }, more);
      assertEquals(result.verdict, "CHECKER-ERROR");
      assertMatch(result.message, message);
    });
  }

  it("has a saved answer scored by the tester when there is no vis", async () => {
    using folder = contest("2");
    const testCase = await folder.firstCase();
    assertEquals(await testCase.problem.referee.check(testCase, "2", "2\n4"), { verdict: "AC", score: 6 });
    assertEquals((await testCase.problem.referee.check(testCase, "2", "2\n")).verdict, "WA");
  });

  it("is ended by an interruption", async () => {
    using folder = contest("3");
    const stop = new AbortController();
    let pid = "";
    const options = {
      program: shellProgram("echo $$ >&2; sleep 100"),
      limits: { seconds: 100, megabytes: 100, outputMegabytes: 1 },
      signal: stop.signal,
      onStderr: (text: string) => (pid = text.trim(), stop.abort(new Error("interrupted"))),
    };
    const testCase = await folder.firstCase();
    await assertRejects(() => runCase(testCase, options), Error, "interrupted");
    assertMatch(pid, /^\d+$/);
    await until(() => !isAlive(Number(pid)));
  });
});
