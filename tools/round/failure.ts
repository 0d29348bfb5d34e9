/** Looks into a sample that a solution failed. */
import { decodeText } from "../base/text.ts";
import type { Case, Jury } from "../problem/problem.ts";
import type { CaseResult } from "../problem/result.ts";
import type { Outcome } from "../run/judge_case.ts";
import { lateSite } from "./late_site.ts";
import { crashSite, type Site } from "./sites.ts";
import { limitsOf, type Solution } from "./solution.ts";

/** All that there is to show of a sample that was not accepted. */
export interface Failure {
  result: CaseResult;
  solution: string;
  inputPath?: string;
  input?: string;
  output: string;
  expected?: string;
  matches?: Jury["matches"];
  /** What the solution and an interactor said to each other. */
  transcript?: string;
  stderr: string;
  site?: Site;
}

/** Looks into an outcome that is not `AC`. */
export async function examine(
  solution: Solution,
  testCase: Case,
  { result, input, execution, transcript }: Outcome,
  signal: AbortSignal,
): Promise<Failure> {
  const { jury, conduct } = testCase.problem.referee;
  const stderr = execution?.stderr ?? "";
  const expected = result.verdict === "WA" ? await jury?.output(testCase, input!, signal) : undefined;
  const options = { limits: limitsOf(solution), signal };
  const site = result.verdict === "RE"
    ? await crashSite(solution.file, stderr, { ...options, input: conduct ? "" : input! })
    : result.verdict === "TLE"
    ? await lateSite(solution.file, testCase, options)
    : undefined;
  return {
    result,
    solution: solution.file,
    inputPath: testCase.path,
    input,
    output: execution ? decodeText(execution.stdout) : "",
    expected: typeof expected === "string" ? expected : undefined,
    matches: jury?.matches,
    transcript,
    stderr,
    site,
  };
}
