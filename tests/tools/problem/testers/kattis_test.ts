import { assertEquals, assertMatch } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { problem, run } from "./fixtures/problems.ts";

async function judged(definition: object, program: string, solver = "echo mine") {
  using folder = problem({ kind: "kattis", ...definition }, {
    program: `#!/bin/sh\n${program}`,
    "data/sample/1.in": "question\n",
    "data/sample/1.ans": "Jury 1\n",
  });
  return await run(await folder.firstCase(), solver);
}

describe("a Kattis package", () => {
  it("gives its output validator the input, the jury's answer, a feedback folder, its flags and the output", async () => {
    const program = 'echo $(cat "$1" "$2" -) $4 >"$3judgemessage.txt"; exit 43';
    const { verdict, message } = await judged({ checker: "program", flags: ["strict"] }, program);
    assertEquals([verdict, message], ["WA", "output: question Jury 1 mine strict"]);
  });

  it("accepts on exit code 42 alone, with the score in score.txt", async () => {
    const scored = (program: string) => judged({ checker: "program" }, program);
    assertEquals((await scored("exit 42")).score, 1);
    assertEquals((await scored('echo 2.5e+00 >"$3/score.txt"; exit 42')).score, 2.5);
    assertMatch((await scored("exit 0")).message, /^checker failed \(exit code 0, expected 42 or 43\)/);
    assertEquals((await scored('echo many >"$3/score.txt"; exit 42')).verdict, "CHECKER-ERROR");
  });

  it("compares tokens in any letter case when it has no validator", async () => {
    assertEquals((await judged({}, "", "echo JURY; echo 1")).verdict, "AC");
    assertEquals((await judged({ ignoreCase: false }, "", "echo JURY 1")).verdict, "WA");
  });

  it("takes exit code 42 from an input validator", async () => {
    assertEquals((await judged({ validator: "program" }, "exit 42", "echo jury 1")).verdict, "AC");
    assertEquals((await judged({ validator: "program" }, "exit 43")).verdict, "BAD-CASE");
  });

  it("plays an interactive problem", async () => {
    const program = 'cat "$1"; read reply; [ "$reply" = "question?" ] && exit 42; exit 43';
    assertEquals((await judged({ interactor: "program" }, program, 'read x; echo "$x?"')).verdict, "AC");
    assertEquals((await judged({ interactor: "program" }, program, 'read x; echo "$x"')).verdict, "WA");
  });
});
