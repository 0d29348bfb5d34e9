import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { builtInNames } from "../../../tools/problem/folders.ts";
import { seededCases } from "../../../tools/problem/cases.ts";
import { loadProblem } from "../../../tools/problem/load.ts";
import { denoProgram } from "../../../tools/solver/program.ts";

for (const problem of await Promise.all(builtInNames().map(loadProblem))) {
  describe(`the solvers of ${problem.name}`, () => {
    for (const [name, entry] of Object.entries(problem.solvers)) {
      it(`${name} gives an accepted answer when it has next to no time, and stdin stays open`, async () => {
        const [testCase] = seededCases(problem, [2], problem.families.at(-1));
        const input = await problem.referee.generate!(testCase.seed!, testCase.family!);
        const { argv: [deno, ...args] } = denoProgram(entry);
        const child = new Deno.Command(deno, { args, env: { PODIUM_TIME: "0.05" }, stdin: "piped", stdout: "piped" })
          .spawn();
        const stdin = child.stdin.getWriter();
        await stdin.write(new TextEncoder().encode(input));
        const answer = new TextDecoder().decode((await child.output()).stdout);
        await stdin.close();
        assertEquals((await problem.referee.check(testCase, input, answer)).verdict, "AC");
      });
    }
  });
}
