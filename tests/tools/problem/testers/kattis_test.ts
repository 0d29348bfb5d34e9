import { assertEquals, assertMatch, assertRejects } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { findCases } from "../../../../tools/problem/cases.ts";
import { problem, run } from "./fixtures/problems.ts";

async function judged(definition: object, program: string, solver = "echo mine", files = {}) {
  using folder = problem({ kind: "kattis", ...definition }, {
    program: `#!/bin/sh\n${program}`,
    "data/sample/1.in": "question\n",
    "data/sample/1.ans": "Jury 1\n",
    ...files,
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

  it("judges against .ans, where a .out is only for show", async () => {
    assertEquals((await judged({}, "", "echo jury 1", { "data/sample/1.out": "shown\n" })).verdict, "AC");
  });

  it("has no cases among the tests of its validators, or its attachments", async () => {
    const inputs = ["invalid_input/a", "invalid_output/b", "valid_output/c", "secret/d", "../attachments/e"];
    const files = Object.fromEntries(inputs.map((name) => [`data/${name}.in`, ""]));
    using folder = problem({ kind: "kattis" }, { ...files, "problem.yaml": "" });
    assertEquals((await findCases([folder.path])).map(({ name }) => name), ["d"]);
  });

  it("scores score_multiplier.txt as a share of the case's maximum", async () => {
    const writing = (share: number) => `echo ${share} >"$3score_multiplier.txt"; exit 42`;
    assertEquals((await judged({ checker: "program" }, writing(0.25))).score, 0.25);
    assertEquals((await judged({ checker: "program" }, writing(0))).score, 0);
    assertEquals((await judged({ checker: "program" }, writing(2))).verdict, "CHECKER-ERROR");
    const scoring = {
      "problem.yaml": "problem_format_version: 2025-09\ntype: scoring",
      "data/secret/g/test_group.yaml": "max_score: 40\nscore_aggregation: sum",
      ...Object.fromEntries(["0.in", "0.ans", "2.in", "2.ans"].map((name) => [`data/secret/g/${name}`, ""])),
    };
    assertEquals((await judged({ checker: "program" }, writing(0.25), "echo", scoring)).score, 5);
  });

  it("takes its validator's flags and its limits from its YAML files", async () => {
    const verdict = async (solver: string, files: object) =>
      (await judged({}, "", solver, { "data/sample/1.ans": "Jury 100\n", ...files })).verdict;
    const relative = { "problem.yaml": "validator_flags: float_relative_tolerance 1e-2" };
    const absolute = { "data/sample/test_group.yaml": "output_validator_args: [float_absolute_tolerance, 1e-2]" };
    const strict = { ...absolute, "data/sample/1.yaml": "output_validator_args: [case_sensitive]" };
    const spaced = { "data/testdata.yaml": "output_validator_flags: space_change_sensitive" };
    assertEquals([await verdict("echo jury 100.5", relative), await verdict("echo jury 100.5", absolute)], [
      "AC",
      "WA",
    ]);
    assertEquals([await verdict("echo jury 100.005", absolute), await verdict("echo jury 100", strict)], ["AC", "WA"]);
    assertEquals([await verdict("echo jury 100", spaced), await verdict("echo 'jury  100'", spaced)], ["AC", "WA"]);
    const { message } = await judged({ checker: "program" }, "echo $4 $5 >&2; exit 43", "echo", absolute);
    assertEquals(message, "output: float_absolute_tolerance 1e-2");
    using folder = problem({ kind: "kattis" }, {
      "problem.yaml": "limits: { time_limit: 3.5, memory: 256 }",
      "1.in": "",
    });
    assertEquals((await folder.firstCase()).problem.limits, { seconds: 3.5, megabytes: 256 });
  });

  it("is refused where it would be judged wrongly", async () => {
    const again = await judged({ checker: "program" }, ': >"$3nextpass.in"; exit 42');
    assertMatch(`${again.verdict} ${again.message}`, /^CHECKER-ERROR .*cannot judge a multi-pass problem/);
    assertEquals((await judged({}, "", "echo jury 1", { "data/sample/1.yaml": "args: [-x]" })).verdict, "BAD-CASE");
    const refusals = {
      "type: [multi-pass]": "cannot judge a multi-pass problem",
      "validation: custom": "checker is missing",
      "type: interactive": "interactor is missing",
      "name: a\nname: b": "problem.yaml:2: not valid YAML",
    };
    for (const [yaml, message] of Object.entries(refusals)) {
      await assertRejects(() => judged({}, "", "echo", { "problem.yaml": yaml }), Error, message);
    }
  });

  it("plays an interactive problem", async () => {
    const program = 'cat "$1"; read reply; [ "$reply" = "question?" ] && exit 42; exit 43';
    assertEquals((await judged({ interactor: "program" }, program, 'read x; echo "$x?"')).verdict, "AC");
    assertEquals((await judged({ interactor: "program" }, program, 'read x; echo "$x"')).verdict, "WA");
  });
});
