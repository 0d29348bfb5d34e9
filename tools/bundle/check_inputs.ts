/** The inputs on which a bundle is compared with its source. */
import { extname, join } from "@std/path";
import { UsageError } from "../base/errors.ts";
import { kindOf, namesIn } from "../base/files.ts";
import { shown } from "../base/places.ts";
import { readText } from "../base/text.ts";
import { naturalOrder } from "../base/words.ts";
import { findCases, seededCases } from "../problem/cases.ts";
import type { Case, LoadedProblem } from "../problem/problem.ts";
import { execute, type ExecuteOptions, type Execution } from "../process/execute.ts";
import { runCase } from "../run/judge_case.ts";

/** A check takes seconds whatever the number of cases; these are spread evenly over them. */
const MOST_INPUTS = 5;
const SEEDS_WITHOUT_CASES = [1, 2, 3];

/** What a program did with an input. `rejection` is the judge's reason, if it did not accept the answer. */
export interface CheckOutput {
  execution: Execution;
  rejection?: string;
}

/** One input to try programs on. */
export interface CheckInput {
  name: string;
  run(options: Omit<ExecuteOptions, "input">): Promise<CheckOutput>;
}

/** A few inputs for the check: those at `paths`, or else the problem's own. */
export async function findCheckInputs(problem: LoadedProblem | undefined, paths: string[]): Promise<CheckInput[]> {
  const all = problem ? (await casesOf(problem, paths)).map(judgedInput) : paths.flatMap(inputsAt).map(plainInput);
  const count = Math.min(all.length, MOST_INPUTS);
  return Array.from({ length: count }, (_, i) => all[Math.round(i * (all.length - 1) / Math.max(1, count - 1))]);
}

async function casesOf(problem: LoadedProblem, paths: string[]): Promise<Case[]> {
  if (paths.length > 0) return await findCases(paths, problem);
  try {
    return await findCases([problem.casesFolder], problem);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return problem.referee.generate ? seededCases(problem, SEEDS_WITHOUT_CASES) : [];
  }
}

function judgedInput(which: Case): CheckInput {
  return {
    name: which.path ? shown(which.path) : `seed ${which.seed}`,
    async run(options): Promise<CheckOutput> {
      const { result: { verdict, message }, execution } = await runCase(which, options);
      if (!execution) throw new UsageError(`cannot check the bundle: ${message}`);
      return { execution, rejection: verdict === "AC" ? undefined : message };
    },
  };
}

function inputsAt(path: string): string[] {
  if (!kindOf(path)) throw new UsageError(`${path}: no such file or folder`);
  if (kindOf(path) === "file") return [path];
  const names = namesIn(path).filter((name) => /^\.(in|txt)$/.test(extname(name)));
  if (names.length === 0) throw new UsageError(`${path}: no cases here; expected files named *.in or *.txt`);
  return names.sort(naturalOrder).map((name) => join(path, name));
}

function plainInput(path: string): CheckInput {
  return { name: path, run: async (options) => ({ execution: await execute({ ...options, input: readText(path) }) }) };
}
