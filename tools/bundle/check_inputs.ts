/** The inputs on which a bundle is compared with its source. */
import { extname, join } from "@std/path";
import { UsageError } from "../base/errors.ts";
import { kindOf, namesIn } from "../base/files.ts";
import { shown } from "../base/places.ts";
import { decodeText, readText } from "../base/text.ts";
import { naturalOrder } from "../base/words.ts";
import { findCases, inputOf, seededCases } from "../problem/cases.ts";
import { usualAnswerPath } from "../problem/paths.ts";
import type { Case, LoadedProblem } from "../problem/problem.ts";
import { execute, type ExecuteOptions, type Execution } from "../process/execute.ts";
import { runCase } from "../run/judge_case.ts";

/** A check takes seconds whatever the number of cases; these are spread evenly over them. */
const MOST_INPUTS = 5;
const SEEDS_WITHOUT_CASES = [1, 2, 3];

/** What a program did with an input. */
export interface CheckOutput {
  execution: Execution;
  /** The reason why the answer is wrong, if it is known to be. */
  rejection?: string;
  /** Whether the answer was compared with the jury's, and accepted. */
  matchesJury?: boolean;
  /** Why the answer could not be judged, if the problem's own programs failed. */
  judgeFailure?: string;
}

/** One input to try programs on. */
export interface CheckInput {
  name: string;
  isInteractive?: boolean;
  text(): Promise<string>;
  /** With `carriageReturns` its lines end in CR LF, unless they come from an interactor. */
  run(options: Omit<ExecuteOptions, "input">, carriageReturns?: boolean): Promise<CheckOutput>;
}

/** A few inputs for the check: those at `paths`, or else the problem's own. */
export async function findCheckInputs(problem: LoadedProblem | undefined, paths: string[]): Promise<CheckInput[]> {
  return problem
    ? aFewOf(await casesOf(problem, paths)).map(judgedInput)
    : aFewOf(paths.flatMap(inputsAt)).map(inputAt);
}

function aFewOf<T>(all: T[]): T[] {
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

function executeWith(carriageReturns = false): typeof execute {
  return (options) =>
    execute(carriageReturns ? { ...options, input: options.input.replaceAll("\n", "\r\n") } : options);
}

/** One of a problem's cases, on which its rules judge the answers. */
export function judgedInput(testCase: Case): CheckInput {
  return {
    name: testCase.path ? shown(testCase.path) : `seed ${testCase.seed}`,
    isInteractive: testCase.problem.referee.conduct !== undefined,
    text: () => inputOf(testCase),
    async run(options, carriageReturns): Promise<CheckOutput> {
      const { result: { verdict, message }, execution, input } = await runCase(
        testCase,
        options,
        executeWith(carriageReturns),
      );
      if (!execution) throw new UsageError(`cannot check the bundle: ${message}`);
      const { jury } = testCase.problem.referee;
      return {
        execution,
        rejection: verdict === "WA" ? message : undefined,
        matchesJury: verdict === "AC" && typeof await jury?.output(testCase, input!, options.signal) === "string",
        judgeFailure: verdict === "CHECKER-ERROR" ? message : undefined,
      };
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

/** An input that belongs to no problem. `expected` is the jury's output, if there is one. */
export function plainInput(name: string, input: string, expected?: string): CheckInput {
  const tokens = (text: string): string => text.trim().replace(/\s+/g, " ");
  return {
    name,
    text: () => Promise.resolve(input),
    async run(options, carriageReturns): Promise<CheckOutput> {
      const execution = await executeWith(carriageReturns)({ ...options, input });
      return {
        execution,
        matchesJury: expected !== undefined && tokens(decodeText(execution.stdout)) === tokens(expected),
      };
    },
  };
}

function inputAt(path: string): CheckInput {
  const answer = usualAnswerPath(path);
  return plainInput(path, readText(path), kindOf(answer) === "file" ? readText(answer) : undefined);
}
