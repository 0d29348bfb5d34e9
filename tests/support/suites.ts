/**
 * Groups the test files, so that each group is loaded as one. Deno would give each file an isolate of its own, and
 * loading and warming up the same code in all of them takes longer than most of their tests do.
 */
import { globSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { join } from "@std/path";

const TESTS = join(import.meta.dirname!, "..");

/** How the paths of each suite's files start. A file is in the first suite that fits, so the last has all the rest. */
export const SUITES = {
  testers: ["tools/problem/testers/"],
  processes: ["tools/process/", "tools/problem/", "tools/run/"],
  commands: ["tools/cli/"],
  solvers: ["tools/solver/", "tools/store/", "tools/bundle/", "tools/round/"],
  semantics: ["tools/compile/cpp/semantics"],
  programs: ["tools/compile/cpp/programs"],
  compiler: ["tools/compile/"],
  library: ["lib/"],
  rest: [""],
};

/** Declares the tests of one suite. */
export async function loadSuite(name: keyof typeof SUITES) {
  for (const path of globSync("**/*_test.ts", { cwd: TESTS }).map((path) => path.replaceAll("\\", "/")).sort()) {
    const [suite] = Object.entries(SUITES).find(([, starts]) => starts.some((start) => path.startsWith(start)))!;
    if (suite === name) await import(pathToFileURL(join(TESTS, path)).href);
  }
}
