import { assert, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { makeBundle } from "../../../tools/bundle/make.ts";
import { binaryOf } from "../../../tools/compile/cpp/binary.ts";
import { findCompiler } from "../../../tools/compile/cpp/compiler.ts";
import { builtInNames } from "../../../tools/problem/folders.ts";
import { runCase } from "../../../tools/run/judge_case.ts";
import { seededCases } from "../../../tools/problem/cases.ts";
import { loadProblem } from "../../../tools/problem/load.ts";
import { denoProgram, withEnvironment } from "../../../tools/solver/program.ts";
import { needs } from "../../support/needs.ts";
import { NO_LIMITS } from "../../support/program.ts";

/** At -O3 each build would take five times as long. The tutorial's test builds a solver with the judge's own flags. */
const QUICK_FLAGS = ["-std=gnu++2b", "-Og"];

for (const problem of await Promise.all(builtInNames().map(loadProblem))) {
  describe(`the solvers of ${problem.name}`, () => {
    for (const [name, entry] of Object.entries(problem.solvers)) {
      it(
        ...needs(
          ["g++"],
          `${name} gives the same accepted bytes as its bundle, which is under 400 KB of C++`,
          async () => {
            const { code } = await makeBundle(entry, { target: "topcoder", baked: {}, minify: false, checked: false });
            assert(code.length < 400_000, `${code.length} bytes`);
            const native = { argv: [await binaryOf(code, (await findCompiler())!, QUICK_FLAGS)] };
            // The last family is the hardest, where the search has the most room to go astray.
            for (const testCase of seededCases(problem, [1, 2, 3], problem.families.at(-1))) {
              const answers = [];
              for (const engine of [denoProgram(entry), native]) {
                const program = withEnvironment(engine, { PODIUM_WORK: "100", PODIUM_SEED: "7" });
                const { result, execution } = await runCase(testCase, { program, limits: NO_LIMITS });
                assertEquals([result.verdict, result.message], ["AC", ""]);
                answers.push(new TextDecoder().decode(execution!.stdout));
              }
              assertEquals(answers[0], answers[1], `case ${testCase.name}`);
            }
          },
        ),
      );
    }
  });
}
