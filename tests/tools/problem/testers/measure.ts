/**
 * Compares the time that a solver is charged under an AtCoder-style tester with that of a bare run of the two:
 *
 *     deno run -A tests/tools/problem/testers/measure.ts TESTER INPUT SOLVER [ARGUMENT...]
 */
import { resolve } from "@std/path";
import { readText } from "../../../../tools/base/text.ts";
import { execute, NO_LIMITS } from "../../../../tools/process/execute.ts";
import { problem } from "./fixtures/problems.ts";

const ROUNDS = 11;
const [tester, inputPath, ...argv] = Deno.args;
const input = readText(inputPath);
using folder = problem({ kind: "ahc", goal: "maximize", tester: resolve(tester), toolSeconds: 100 }, { "0.in": input });
const testCase = await folder.firstCase();

const times: Record<string, number[]> = { bare: [], charged: [], "whole case": [] };
for (let round = 0; round < ROUNDS; round++) {
  times.bare.push((await execute({ program: { argv: [tester, ...argv] }, input, limits: NO_LIMITS })).seconds);
  const start = performance.now();
  const job = { program: { argv }, input, limits: NO_LIMITS };
  const { execution, ruling } = await testCase.problem.referee.conduct!(testCase, job);
  if (ruling.verdict !== "AC") throw new Error(ruling.message);
  times.charged.push(execution.seconds);
  times["whole case"].push((performance.now() - start) / 1000);
}
for (const [name, seconds] of Object.entries(times)) {
  console.log(`${name}: median ${seconds.sort((a, b) => a - b)[ROUNDS >> 1].toFixed(3)} s`);
}
console.log(`load: ${Deno.loadavg()[0].toFixed(1)}`);
